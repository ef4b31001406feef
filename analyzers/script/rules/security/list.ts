import codeInjection from './code-injection.ts';

export const securityRules = [codeInjection];
