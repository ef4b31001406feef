import type { LineRange } from '#core/model/file.ts';
import { contains, describeLines } from '../shared/lines.ts';
import type { Outline } from '../structure/outline.ts';
import type { SyntaxNode } from './node.ts';
import type { SyntaxTree } from './tree.ts';

/** A macro in a signature, or one without a semicolon, leaves the blocks around it as they are. */
function isHarmless(error: SyntaxNode, { grammar }: SyntaxTree): boolean {
  return grammar.hasMacros === true && !/[{}]/.test(error.kind === 'ERROR' ? error.text : error.kind);
}

/** The lines that the grammar could not make sense of. Whole functions inside them are not counted in. */
export function damageOf(tree: SyntaxTree): LineRange[] {
  const { functions } = tree.grammar;
  return tree.errors
    .filter((error) => !isHarmless(error, tree))
    .flatMap((error) => {
      const loose = error.tokens.filter((token) => !token.isComment && !functions.includes(token.kind));
      return loose.length > 0 ? loose : [error];
    })
    .map((node) => tree.lines.rangeOf(node));
}

/** Leaves out what damage may have distorted. `lost` is the damage, and the functions that it took. */
export function withoutDamage(outline: Outline, damage: LineRange[]): { outline: Outline; lost: LineRange[] } {
  const isSound = (unit: LineRange): boolean => !damage.some((range) => contains(unit, range));
  return {
    outline: { ...outline, functions: outline.functions.filter(isSound), classes: outline.classes.filter(isSound) },
    lost: [...outline.functions.filter((unit) => !isSound(unit)), ...damage],
  };
}

export function describeDamage({ grammar }: Pick<SyntaxTree, 'grammar'>, { start, end }: LineRange): string {
  const where = describeLines({ start, end });
  return `The ${grammar.name} grammar cannot read ${where}: either the code is broken, or the grammar lacks its syntax.`;
}
