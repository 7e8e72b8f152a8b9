// Prose and code. Descriptions use a little Markdown: paragraphs, lists, bold and code.
import { h } from '../core/dom.js';

export function inline(text = '') {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part) => {
    if (part.startsWith('`')) return h('code', '', part.slice(1, -1));
    return part.startsWith('**') ? h('strong', '', part.slice(2, -2)) : part;
  });
}

/** @param {string} block */
function bullets(block) {
  const items = block.split(/^- /m).slice(1);
  return h(
    'ul',
    'points',
    items.map((item) => h('li', '', inline(item))),
  );
}

export function prose(text = '') {
  return text
    .split('\n\n')
    .filter(Boolean)
    .map((block) => (block.startsWith('- ') ? bullets(block) : h('p', '', inline(block))));
}

/** Quoted text is tinted, and differently before a colon. @param {string} code */
export function listing(code) {
  const parts = code.split(/("(?:[^"\\]|\\.)*":?)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return h('span', part.endsWith(':') ? 'key' : 'quoted', part);
  });
  return h('pre', '', h('code', '', parts));
}

/** @param {string} title @param {string} code */
export function foldedListing(title, code) {
  return h('details', 'listing', h('summary', '', title), listing(code));
}
