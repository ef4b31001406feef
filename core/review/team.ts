import { readUser } from '../git/identity.ts';
import type { Repository } from '../git/repository.ts';
import { groupBy } from '../model/collections.ts';
import type { Mode } from '../model/scope.ts';
import type { Team } from '../model/team.ts';
import type { AnalysisContext } from './analyzer.ts';

type Authorship = [path: string, email: string];

/** A commit that only shares decisions changes no reviewed file, so it makes nobody an author. */
async function authorshipOf(
  mode: Mode,
  repository: Repository | null,
  { snapshot }: AnalysisContext,
): Promise<Authorship[]> {
  const ofAll = (email: string): Authorship[] => snapshot.files.map(({ path }) => [path, email]);
  if (mode === 'patch') return [];
  if (snapshot.head === null) return ofAll((await readUser(repository))?.email ?? '');
  const commits = await snapshot.log.commits();
  if (mode === 'commit') return commits.flatMap(({ author }) => ofAll(author));
  return commits.flatMap(({ author, before, after }) =>
    [...before, ...after].map(({ path }): Authorship => [path, author]),
  );
}

export async function teamOf(mode: Mode, repository: Repository | null, context: AnalysisContext): Promise<Team> {
  const { leads, strict } = context.config;
  const byPath = groupBy(leads.length > 0 ? await authorshipOf(mode, repository, context) : [], ([path]) => path);
  const authors = [...byPath].map(([path, pairs]): [string, string[]] => [
    path,
    [...new Set(pairs.map(([, email]) => email.toLowerCase()))],
  ]);
  return { leads: leads.map((email) => email.toLowerCase()), authors: Object.fromEntries(authors), isStrict: strict };
}
