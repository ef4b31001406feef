import { expect, test } from 'vitest';
import { readSql } from './sql-text.ts';

test('a ruled comment before a statement is passed over, and is no statement by itself', () => {
  const rule = `${'-'.repeat(200)}\r\n`;
  expect(readSql([`${rule}SELECT id\r\nFROM "Orders"`])).toMatchObject({ action: 'read', table: 'Orders' });
  expect(readSql([`${rule}Some prose`])).toBeNull();
});
