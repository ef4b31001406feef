import { useEffect } from 'react';
import type { Finding } from '#core/model/finding.ts';
import type { Report } from '#core/model/run.ts';
import { useCommand } from '../keys/registry.ts';
import { amendRoute, useRoute } from '../state/navigation.ts';
import type { Route } from '../state/route.ts';
import { neighbour } from '../ui/moves.ts';
import type { Listing } from './listing.ts';

export interface Selection {
  finding: Finding | null;
  /** An index into the finding's trace. */
  step: number | null;
  /** The file in view, and the line to reveal there. */
  path: string | null;
  line: number | null;
}

function atFinding(finding: Finding, stepParameter?: string): Selection {
  const step = Number(stepParameter);
  const place = finding.trace[step];
  const { file, line } = place ?? finding;
  return { finding, step: place ? step : null, path: file, line };
}

/** A finding whose code was edited goes on under a new id. */
function findNamed({ findings }: Report, name: string | undefined): Finding | undefined {
  if (name === undefined) return undefined;
  return findings.find(({ id }) => id === name) ?? findings.find(({ replaces }) => replaces === name);
}

/** What the route names, else the first item of the list in view. */
function selectionOf(report: Report, listing: Listing, route: Route): Selection {
  const named = findNamed(report, route.finding);
  if (named) return atFinding(named, route.step);
  const file = report.files.find(({ path }) => path === route.file);
  const [first] = listing.findings;
  if (!file && first && route.list !== 'files') return atFinding(first);
  return { finding: null, step: null, path: (file ?? listing.files[0] ?? report.files[0])?.path ?? null, line: null };
}

/** It writes itself into the route, file and all, so that a new run which lacks the finding stays in its file. */
export function useSelection(report: Report, listing: Listing): Selection {
  const route = useRoute();
  const selection = selectionOf(report, listing, route);
  const { id, file } = selection.finding ?? {};
  useEffect(() => {
    if (id !== undefined && (route.finding !== id || route.file !== file)) amendRoute({ finding: id, file });
  }, [id, file, route.finding, route.file]);
  return selection;
}

export function selectFinding(finding: Finding | undefined, step?: number): void {
  if (finding) amendRoute({ finding: finding.id, file: finding.file, step: step?.toString() });
}

export function selectFile(path: string | undefined): void {
  if (path !== undefined) amendRoute({ file: path, finding: undefined, step: undefined, list: 'files' });
}

interface Moves {
  finding: (direction: 1 | -1) => void;
  file: (direction: 1 | -1) => void;
}

/** The moves through a listing, which it also offers as commands. */
export function useMoves({ findings, files }: Listing, selection: Selection): Moves {
  const moves: Moves = {
    finding(direction) {
      const index = findings.findIndex(({ id }) => id === selection.finding?.id);
      const inThisFile = index < 0 ? findings.find(({ file }) => file === selection.path) : undefined;
      selectFinding(inThisFile ?? neighbour(findings, index, direction));
    },
    file(direction) {
      const index = files.findIndex(({ path }) => path === selection.path);
      selectFile(neighbour(files, index, direction)?.path);
    },
  };
  useCommand('nextFinding', () => moves.finding(1));
  useCommand('previousFinding', () => moves.finding(-1));
  useCommand('nextFile', () => moves.file(1));
  useCommand('previousFile', () => moves.file(-1));
  return moves;
}
