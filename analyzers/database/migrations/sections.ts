import type { Span } from '../../shared/lines.ts';
import { partOf, type SqlText } from '../sql/statement.ts';

/** As dbmate, goose, sql-migrate, node-pg-migrate, Play and tern mark the two halves of a file. */
const UP = /^(?:--\s*(?:migrate:up|\+goose up|\+migrate up|up migration\s*$)|(?:--|#)[ -]*!ups\b).*/im;
const DOWN =
  /^(?:--\s*(?:migrate:down|\+goose down|\+migrate down|(?:down migration|down|\/\/@undo)\s*$)|(?:--|#)[ -]*!downs\b|---- create above \/ drop below ----).*/im;
const NO_TRANSACTION = /^--.*(?:transaction:\s*false|no[ _-]?transaction|txmode none|disable-tx)/im;

/** Null for a file that does not hold its own reverse. */
export function halvesOf(text: string): { up: Span; down: Span } | null {
  const down = DOWN.exec(text)?.index;
  if (down === undefined) return null;
  const up = UP.exec(text)?.index ?? 0;
  return up > down
    ? { up: { start: up, end: text.length }, down: { start: down, end: up } }
    : { up: { start: 0, end: down }, down: { start: down, end: text.length } };
}

export function sectionsOf(file: string, text: string): { up: SqlText; down: SqlText | null } {
  // Play's markers start with `#`, which is no comment in Postgres.
  const source = { file, line: 1, text: text.replaceAll(/^# (?=-+ !(?:Ups|Downs))/gm, '--') };
  const halves = halvesOf(text);
  return halves ? { up: partOf(source, halves.up), down: partOf(source, halves.down) } : { up: source, down: null };
}

export function optsOutOfTransaction(text: string): boolean {
  return NO_TRANSACTION.test(text);
}
