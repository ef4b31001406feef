import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Workbench } from '#testing/review.ts';
import { temporaryFolder } from '#testing/temporary.ts';
import { History } from './history.ts';
import { Database } from './sqlite.ts';

const fileIn = (home: string) => join(home, 'history.sqlite');

test('the history is in WAL mode and readable by its owner alone', () => {
  const home = join(temporaryFolder(), 'home');
  const history = History.open(home);
  expect(readdirSync(home)).toContain('history.sqlite-wal');
  for (const name of ['.', ...readdirSync(home)]) expect(statSync(join(home, name)).mode & 0o077).toBe(0);
  history.close();
});

test('reading makes no history', () => {
  const home = join(temporaryFolder(), 'home');
  expect(History.openExisting(home).repositories.recent()).toEqual([]);
  expect(existsSync(home)).toBe(false);
});

test('decisions can be neither changed nor removed', async () => {
  const bench = new Workbench();
  const report = await bench.review({ 'a.js': 'eval(s);\n' });
  await bench.decide(report, report.findings[0]!.id);
  const database = new Database(fileIn(bench.home));
  expect(() => database.run("UPDATE decisions SET record = '{}'")).toThrow('append-only');
  expect(() => database.run('DELETE FROM decisions')).toThrow('append-only');
  database.close();
});

test('a failed write leaves nothing behind', () => {
  const history = History.open(temporaryFolder());
  const write = () => {
    history.repositories.markOpened(null);
    throw new Error('Half way.');
  };
  expect(() => history.write(write)).toThrow('Half way.');
  expect(history.repositories.idOf(null)).toBeNull();
  history.close();
});

function writeNewer(file: string): void {
  const database = new Database(file);
  database.execute('PRAGMA user_version = 999');
  database.close();
}

test.each([
  ['newer Gatehouse', writeNewer],
  ['It is damaged', (file: string) => writeFileSync(file, 'This is no database, but somebody may want it.'.repeat(9))],
])('a history that cannot be used says "%s" and stays as it is', (message, write) => {
  const home = temporaryFolder();
  write(fileIn(home));
  const bytes = readFileSync(fileIn(home));
  expect(() => History.open(home)).toThrow(message);
  expect(readFileSync(fileIn(home))).toEqual(bytes);
});
