// Parses the files that it is given, so that a syntax error fails the build. It runs none.
// Node reads a .js file as package.json says, so that is given a `type` that suits the first file.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const vm = require('node:vm');

/**
 * @param {string} path
 * @returns {string} the error as Node shows it, or nothing
 */
function checkCommonJs(path) {
  try {
    vm.compileFunction(fs.readFileSync(path, 'utf8'), ['require', 'exports'], { filename: path });
    return '';
  } catch (error) {
    return error.stack;
  }
}

/**
 * @param {string} path
 * @returns {string} likewise
 */
function checkModule(path) {
  const options = { input: fs.readFileSync(path), encoding: 'utf8' };
  const run = spawnSync(process.execPath, ['--input-type=module', '--check'], options);
  return run.status === 0 ? '' : `${run.error ?? run.stderr}`.replace('[stdin]', () => path);
}

/**
 * @param {string} path
 * @returns {{type: string, error: string}}
 */
function check(path) {
  const error = checkCommonJs(path);
  const needsModule = /^SyntaxError: .*\b(import|export|await)\b/m.test(error);
  const asCommonJs = { type: 'commonjs', error };
  if (path.endsWith('.cjs') || (!error && !path.endsWith('.mjs'))) return asCommonJs;
  const asModule = { type: 'module', error: checkModule(path) };
  return needsModule || !asModule.error || path.endsWith('.mjs') ? asModule : asCommonJs;
}

const results = process.argv.slice(1).map(check);
for (const { error } of results.filter((result) => result.error)) {
  console.error(error.replace(/\n {4}at [^]*/, ''));
  process.exitCode = 1;
}

try {
  const own = fs.existsSync('package.json') ? fs.readFileSync('package.json', 'utf8') : '{}';
  const settings = { type: results[0].type, ...JSON.parse(own.trim()) };
  fs.writeFileSync('package.json', JSON.stringify(settings));
} catch (error) {
  console.error(`package.json: ${error.message}`);
  process.exitCode = 1;
}
