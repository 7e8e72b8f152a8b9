// Opens files in LibreOffice, all in one run. Its command line takes one delimiter and one charset
// for all files, so a macro in a profile of our own opens each with its own.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

// LibreOffice's numbers for these.
const CHARSETS = { 'windows-1252': 1, macintosh: 2, 'utf-8': 76, 'utf-16le': 65535 };
const LANGUAGES = { en: 1033, fr: 1036 };
const LIBRARY = 'xmlns:library="http://openoffice.org/2000/library"';

// It saves each as tab-separated UTF-8, in which all text is in quotes and no number is.
const MACRO = `
Sub Convert(path, options)
  Dim settings(2) As New com.sun.star.beans.PropertyValue
  settings(0).Name = "FilterName" : settings(0).Value = "Text - txt - csv (StarCalc)"
  settings(1).Name = "FilterOptions" : settings(1).Value = options
  settings(2).Name = "Hidden" : settings(2).Value = True
  book = StarDesktop.loadComponentFromURL(ConvertToURL(path), "_blank", 0, settings())
  settings(1).Value = "9,34,76,1,,1033,true,true,false"
  book.storeToURL(ConvertToURL(path + ".out"), settings())
  book.close(True)
End Sub`;

function writeProfile(folder, steps) {
  const files = {
    'registrymodifications.xcu': `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
      <item oor:path="/org.openoffice.Setup/Office">
      <prop oor:name="ooSetupInstCompleted"><value>true</value></prop></item></oor:items>`,
    'basic/script.xlc': `<library:libraries ${LIBRARY}>
      <library:library library:name="Standard" library:link="false"/></library:libraries>`,
    'basic/Standard/script.xlb': `<library:library ${LIBRARY} library:name="Standard">
      <library:element library:name="Files"/></library:library>`,
    'basic/Standard/Files.xba': `<script:module xmlns:script="http://openoffice.org/2000/script"
      script:name="Files" script:language="StarBasic">${MACRO}
      Sub Main\n${steps.join('\n')}\nEnd Sub</script:module>`,
  };
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, 'user', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

/** Text is a string, a number a number, and an empty cell null. A date is what it shows, marked. */
function readCell(cell) {
  if (cell.startsWith('"')) return cell.slice(1, -1).replaceAll('""', '"');
  const number = Number(cell.replace(',', '.'));
  return cell === '' ? null : Number.isNaN(number) ? { shown: cell } : number;
}

function readRows(text) {
  const rows = [[]];
  for (const [, cell, end] of text.matchAll(/("(?:[^"]|"")*"|[^\t\n]*)([\t\n])/g)) {
    rows.at(-1).push(readCell(cell));
    if (end === '\n') rows.push([]);
  }
  return rows.slice(0, -1);
}

/** The rows of each file, which has `bytes`, `delimiter`, `charset` and its reader's `language`. */
export function openInSpreadsheet(files) {
  const folder = mkdtempSync(join(tmpdir(), 'morpion-'));
  try {
    const pathOf = (index) => join(folder, `${index}.csv`);
    const steps = files.map(({ bytes, delimiter, charset, language }, index) => {
      writeFileSync(pathOf(index), bytes);
      const options = [delimiter.charCodeAt(0), 34, CHARSETS[charset], 1, '', LANGUAGES[language]];
      return `Convert("${pathOf(index)}", "${options}")`;
    });
    writeProfile(folder, steps);
    const profile = `-env:UserInstallation=file://${folder}`;
    execFileSync('soffice', [profile, '--headless', 'macro:///Standard.Files.Main'], {
      timeout: 120_000,
      stdio: 'ignore',
    });
    return files.map((_, index) => readRows(readFileSync(`${pathOf(index)}.out`, 'utf8')));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
