import type { MenuItemConstructorOptions as Item } from 'electron';
import { describe, expect, test } from 'vitest';
import { type HostMessage, MENU_COMMANDS } from '#core/contract/menu.ts';
import { contextMenuTemplate, menuTemplate } from './menu.ts';
import { jumpListTask } from './recent.ts';

function flatten(items: Item[]): Item[] {
  return items.flatMap((item) => [item, ...flatten((item.submenu as Item[] | undefined) ?? [])]);
}

describe.each([true, false])('on macOS: %s', (isMac) => {
  const sent: HostMessage[] = [];
  const items = flatten(menuTemplate({ isMac, recent: [], send: (message) => sent.push(message) }));

  test('every command has one item', () => {
    for (const { click } of items) (click as (() => void) | undefined)?.();
    expect(sent.map((message) => ('command' in message ? message.command : '')).sort()).toEqual(
      MENU_COMMANDS.toSorted(),
    );
  });

  test('accelerators differ, and leave plain keys and editing alone', () => {
    const accelerators = items.flatMap(({ accelerator }) => accelerator ?? []);
    expect(new Set(accelerators).size).toBe(accelerators.length);
    expect(accelerators.filter((keys) => !keys.startsWith('CmdOrCtrl+') || /Alt|\+[ACVXYZ]$/.test(keys))).toEqual([]);
    expect(items.map(({ role }) => role)).toEqual(expect.arrayContaining(['editMenu', 'quit', 'about']));
  });
});

test('a recent repository keeps its name, and is greyed out once it is gone', () => {
  const recent = [{ name: 'R&D', path: '/work/R&D', openedAt: '', exists: false }];
  expect(flatten(menuTemplate({ isMac: false, recent, send: () => null }))).toContainEqual(
    expect.objectContaining({ label: 'R&&D (/work/R&&D)', enabled: false }),
  );
});

test.each([
  [String.raw`C:\my code\shop`, String.raw`"C:\my code\shop"`],
  ['D:\\', String.raw`"D:\\"`],
])('the jump list passes %s as one argument', (path, quoted) => {
  expect(jumpListTask({ name: 'shop', path, openedAt: '', exists: true }, 'Gatehouse.exe').arguments).toBe(quoted);
});

test('a right click offers what applies', () => {
  expect(contextMenuTemplate({ isEditable: true, selectionText: '' })).toContainEqual({ role: 'paste' });
  expect(contextMenuTemplate({ isEditable: false, selectionText: 'a' })).toEqual([{ role: 'copy' }]);
  expect(contextMenuTemplate({ isEditable: false, selectionText: '' })).toEqual([]);
});
