import type { Severity } from '../model/finding.ts';

export const CONFIG_PATH = '.gatehouse/config.yml';

/** A value above its threshold is a breach. Each key is the name of a `structure/` rule. */
export const DEFAULT_THRESHOLDS = {
  'function-length': 50,
  complexity: 10,
  nesting: 3,
  parameters: 4,
  duplication: 6,
  'file-length': 400,
  'class-methods': 15,
};

export type Thresholds = typeof DEFAULT_THRESHOLDS;

export interface AnalyzerSettings {
  enabled: boolean;
  /** A required analyzer that is skipped leaves its gates incomplete. */
  required: boolean;
}

export interface SecretSettings {
  rules: { id: string; name?: string; pattern: string; keywords: string[]; entropy?: number }[];
  /** An entry allows a value when all that it names holds. */
  allow: { reason: string; paths: string[]; values: string[]; rules: string[] }[];
}

export interface Config {
  thresholds: Thresholds;
  ignore: string[];
  /** By rule id, or by `category/*`. */
  rules: Record<string, Severity | 'off'>;
  analyzers: Record<string, AnalyzerSettings>;
  secrets: SecretSettings;
  strict: boolean;
}

export const DEFAULT_CONFIG: Config = {
  thresholds: DEFAULT_THRESHOLDS,
  ignore: [],
  rules: {},
  analyzers: {},
  secrets: { rules: [], allow: [] },
  strict: false,
};

export function ruleSetting(config: Config, rule: string): Severity | 'off' | undefined {
  return config.rules[rule] ?? config.rules[rule.replace(/\/.*/, '/*')];
}
