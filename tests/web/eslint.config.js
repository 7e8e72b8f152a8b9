// Patterns are relative to the repository's root, from which `./run lint` starts ESLint.
import js from '@eslint/js';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  { ignores: ['build*/'] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', 400],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-throw-literal': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['server/web/**/*.js'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        ...MARKUP_SINKS.map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
  { ignores: ['server/web/**'], languageOptions: { globals: globals.node } },
  // Browser tests hand functions to the page.
  { files: ['tests/web/**/*.js'], languageOptions: { globals: globals.browser } },
];
