import type { AnalysisContext } from '#core/review/analyzer.ts';
import type { Database } from './databases.ts';
import { fieldsOf } from './sql/ast.ts';

function hasPolicy({ migrations, schema }: Database): boolean {
  return (
    schema.tables.some(({ policies }) => policies.length > 0) ||
    migrations.some(({ statements }) => statements.some(({ node }) => fieldsOf(node, 'CreatePolicyStmt')))
  );
}

/** The roots of the databases that rely on row-level security. */
export async function usesRowSecurity(_context: AnalysisContext, databases: readonly Database[]): Promise<Set<string>> {
  return new Set(
    databases.filter((database) => database.tool === 'Supabase' || hasPolicy(database)).map(({ root }) => root),
  );
}
