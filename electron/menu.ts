import type { MenuItemConstructorOptions as Item } from 'electron';
import { COMMAND_MESSAGE, type HostMessage, type MenuCommand, OPEN_MESSAGE } from '#core/contract/menu.ts';
import type { RecentRepository } from '#core/model/repository.ts';

export interface MenuSetting {
  isMac: boolean;
  recent: readonly RecentRepository[];
  send: (message: HostMessage) => void;
}

/** Plain keys belong to the page. No accelerator has Ctrl+Alt, which types a letter on many European keyboards. */
const COMMANDS: Record<MenuCommand, Pick<Item, 'label' | 'accelerator'>> = {
  openRepository: { label: 'Open Repository…', accelerator: 'CmdOrCtrl+O' },
  openSample: { label: 'Open the Sample Repository' },
  showSettings: { label: 'Settings…', accelerator: 'CmdOrCtrl+,' },
  run: { label: 'Run the Review', accelerator: 'CmdOrCtrl+R' },
  chooseScope: { label: 'Choose What to Review…', accelerator: 'CmdOrCtrl+L' },
  toggleWatch: { label: 'Turn Watch Mode On or Off', accelerator: 'CmdOrCtrl+Shift+W' },
  undo: { label: 'Undo the Last Decision' },
  palette: { label: 'Command Palette…', accelerator: 'CmdOrCtrl+K' },
  showOverview: { label: 'Overview', accelerator: 'CmdOrCtrl+1' },
  showReview: { label: 'Review', accelerator: 'CmdOrCtrl+2' },
  showSecrets: { label: 'Secrets', accelerator: 'CmdOrCtrl+3' },
  showCarries: { label: 'Carries', accelerator: 'CmdOrCtrl+4' },
  showEvidence: { label: 'Evidence', accelerator: 'CmdOrCtrl+5' },
  showHistory: { label: 'History', accelerator: 'CmdOrCtrl+6' },
  help: { label: 'Keyboard Shortcuts', accelerator: 'CmdOrCtrl+/' },
};

const LINE: Item = { type: 'separator' };

function roles(...names: NonNullable<Item['role']>[]): Item[] {
  return names.map((role) => ({ role }));
}

function commands({ send }: MenuSetting, ...ids: MenuCommand[]): Item[] {
  return ids.map((command) => ({ ...COMMANDS[command], click: () => send({ type: COMMAND_MESSAGE, command }) }));
}

function recentItems({ recent, send }: MenuSetting): Item[] {
  if (recent.length === 0) return [{ label: 'No Recent Repositories', enabled: false }];
  return recent.map(({ name, path, exists }) => ({
    // A single & would mark a mnemonic, and vanish.
    label: `${name} (${path})`.replaceAll('&', '&&'),
    enabled: exists,
    click: () => send({ type: OPEN_MESSAGE, path }),
  }));
}

function macAppMenu(setting: MenuSetting): Item {
  const groups = [
    roles('about'),
    commands(setting, 'showSettings'),
    roles('services'),
    roles('hide', 'hideOthers', 'unhide'),
    roles('quit'),
  ];
  return menu('Gatehouse', groups);
}

function fileMenu(setting: MenuSetting): Item {
  const recent = { label: 'Open Recent', submenu: recentItems(setting) };
  const opening = [...commands(setting, 'openRepository'), recent, ...commands(setting, 'openSample')];
  const rest = setting.isMac ? [roles('close')] : [commands(setting, 'showSettings'), roles('quit')];
  return menu('&File', [opening, ...rest]);
}

function viewMenu(setting: MenuSetting): Item {
  return menu('&View', [
    commands(setting, 'palette'),
    commands(setting, 'showOverview', 'showReview', 'showSecrets', 'showCarries', 'showEvidence', 'showHistory'),
    roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
    // The role `reload` would take Ctrl+R from the review.
    [{ role: 'forceReload', label: 'Reload the Window' }, ...roles('toggleDevTools')],
  ]);
}

/** The groups, with a line between each two. */
function menu(label: string, groups: Item[][]): Item {
  return { label, submenu: groups.flatMap((group) => [LINE, ...group]).slice(1) };
}

export function menuTemplate(setting: MenuSetting): Item[] {
  const help = commands(setting, 'help');
  const shared = [
    fileMenu(setting),
    ...roles('editMenu'),
    viewMenu(setting),
    menu('&Review', [commands(setting, 'run', 'chooseScope', 'toggleWatch'), commands(setting, 'undo')]),
  ];
  if (!setting.isMac) return [...shared, menu('&Help', [help, roles('about')])];
  return [macAppMenu(setting), ...shared, ...roles('windowMenu'), { role: 'help', submenu: help }];
}

/** Electron has no context menu of its own, so a right click in a field would do nothing. */
export function contextMenuTemplate(target: { isEditable: boolean; selectionText: string }): Item[] {
  if (target.isEditable) return roles('cut', 'copy', 'paste', 'selectAll');
  return target.selectionText === '' ? [] : roles('copy');
}
