import type { Finding } from '#core/model/finding.ts';
import type { GateId, GateResult } from '#core/model/gate.ts';
import type { Report } from '#core/model/run.ts';
import type { Files } from './repository.ts';
import { Workbench } from './review.ts';

export const SWALLOWS = 'export function save() {\n  try {\n    write();\n  } catch {}\n}\n';

export function resultOf({ gates }: Pick<Report, 'gates'>, id: GateId): GateResult | undefined {
  return gates.find((gate) => gate.id === id)?.result;
}

export function findingOf({ findings }: Pick<Report, 'findings'>, rule: string): Finding {
  const finding = findings.find((candidate) => candidate.rule.endsWith(rule));
  if (!finding) throw new Error(`The run has no finding of ${rule}.`);
  return finding;
}

/** A branch `feature` off `main`, whose config has these settings. The author is at work. */
export class Branch extends Workbench {
  constructor(config = '', files: Files = {}) {
    super({ '.gatehouse/config.yml': config, ...files });
    this.repository.git('switch', '--quiet', '-c', 'feature');
    this.repository.actAs('author');
  }

  /** Commits the files as the author, and reviews the branch. */
  submit(files: Files): Promise<Report> {
    this.as('author').repository.commit(files);
    return this.reviewBranch();
  }

  reviewBranch(): Promise<Report> {
    return this.review({}, { scope: { mode: 'range', base: 'main' } });
  }

  as(role: string): this {
    this.repository.actAs(role);
    return this;
  }
}
