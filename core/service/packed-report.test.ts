import { expect, test } from 'vitest';
import { reviewChange } from '#testing/review.ts';
import { packReport, unpackReport } from '../contract/packed.ts';

const sent = <Data>(data: Data): Data => JSON.parse(JSON.stringify(data)) as Data;

test('a packed report is smaller, and unpacks whole where only some findings have a field', async () => {
  const swallow = (name: string) =>
    `export function ${name}(store) {\n  try {\n    store.${name}();\n  } catch {}\n}\n`;
  const report = await reviewChange(
    { 'db/migrations/001_start.sql': 'create table orders (id bigint primary key, note text);\n' },
    {
      'a.js': swallow('save') + swallow('load'),
      'db/migrations/002_index.sql': 'create index orders_note on orders (note);\n',
      'z.js': swallow('drop'),
    },
  );
  expect(report.findings.map((finding) => 'fixCode' in finding).join()).toContain('false,true,false');
  expect(unpackReport(sent(packReport(report)))).toStrictEqual(sent(report));
  expect(JSON.stringify(packReport(report)).length).toBeLessThan(JSON.stringify(report).length);
});
