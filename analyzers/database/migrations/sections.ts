import { partOf, type SqlText } from '../sql/statement.ts';

/** As dbmate, goose, sql-migrate, node-pg-migrate, Play and tern mark the two halves of a file. */
const UP = /^(?:--\s*(?:migrate:up|\+goose up|\+migrate up|up migration\s*$)|(?:--|#)[ -]*!ups\b).*/im;
const DOWN =
  /^(?:--\s*(?:migrate:down|\+goose down|\+migrate down|(?:down migration|down|\/\/@undo)\s*$)|(?:--|#)[ -]*!downs\b|---- create above \/ drop below ----).*/im;
const NO_TRANSACTION = /^--.*(?:transaction:\s*false|no[ _-]?transaction|txmode none|disable-tx)/im;

export function sectionsOf(file: string, text: string): { up: SqlText; down: SqlText | null } {
  // Play's markers start with `#`, which is no comment in Postgres.
  const source = { file, line: 1, text: text.replaceAll(/^# (?=-+ !(?:Ups|Downs))/gm, '--') };
  const down = DOWN.exec(text)?.index;
  if (down === undefined) return { up: source, down: null };
  const up = UP.exec(text)?.index ?? 0;
  if (up > down)
    return { up: partOf(source, { start: up, end: text.length }), down: partOf(source, { start: down, end: up }) };
  return { up: partOf(source, { start: 0, end: down }), down: partOf(source, { start: down, end: text.length }) };
}

export function optsOutOfTransaction(text: string): boolean {
  return NO_TRANSACTION.test(text);
}
