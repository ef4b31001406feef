import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';

const PACKAGE_FOLDER = /^.*[/\\]node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/;
const NOTICE_NAME = /^(?:licen[cs]e|copying|notice|third-?party-?notice)/i;
const RULE = '='.repeat(80);

const CODICONS = `${RULE}
Codicons, the icon font in monaco-editor (CC-BY-4.0)
${RULE}

Copyright (c) Microsoft Corporation, from https://github.com/microsoft/vscode-codicons, unchanged.
Its licence is at https://creativecommons.org/licenses/by/4.0/.
`;

/**
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  /** @type {{ name: string, version: string, license?: string, author?: string | { name: string } }} */
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_NAME.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  if (texts.length === 0 && license === undefined)
    throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const credit = author ? ` Its author is ${typeof author === 'string' ? author : author.name}.` : '';
  const body = texts.join('\n\n') || `The package has no licence file.${credit}`;
  return `${RULE}\n${name} ${version} (${license ?? 'as below'})\n${RULE}\n\n${body}\n`;
}

/**
 * Monaco's files hold a font and a copy of DOMPurify, and its own notices name neither.
 * @param {string} folder
 * @returns {string[]}
 */
function noticesOf(folder) {
  if (basename(folder) !== 'monaco-editor') return [noticeOf(folder)];
  return [noticeOf(folder), noticeOf(join(dirname(folder), 'dompurify')), CODICONS];
}

/**
 * A bundler plug-in that writes the licences of the bundled packages beside the bundle. Builds into one folder share
 * an instance. Vite's own option leaves out the further notices that a package such as Monaco carries.
 * @returns {import('rolldown').Plugin}
 */
export function notices() {
  /** @type {Set<string>} */
  const folders = new Set();
  return {
    name: 'notices',
    generateBundle() {
      const found = [...this.getModuleIds()].flatMap((id) => PACKAGE_FOLDER.exec(id.replace('\0', '')) ?? []);
      for (const folder of found) folders.add(folder);
    },
    writeBundle({ dir, file = '' }) {
      const entries = new Set([...folders].flatMap(noticesOf).sort());
      const text = ['This folder holds code or fonts of these packages.\n', ...entries].join('\n');
      writeFileSync(join(dir ?? dirname(file), NOTICES_FILE), text);
    },
  };
}
