import type { Decision, Person } from './decision.ts';

/** Who may decide what on a change. Emails are in lower case. */
export interface Team {
  leads: string[];
  /** Who changed each file. It is looked up only where leads are listed. */
  authors: Record<string, string[]>;
  isStrict: boolean;
}

function emailOf({ email }: Person): string {
  return email.toLowerCase();
}

export function isSamePerson(a: Person, b: Person): boolean {
  return emailOf(a) === emailOf(b);
}

/** With none listed, anyone may act as a lead. */
export function actsAsLead({ leads }: Team, person: Person): boolean {
  return leads.length === 0 || leads.includes(emailOf(person));
}

/** For a file outside the change, every author of the change counts. */
export function isAuthor({ authors }: Team, file: string, person: Person): boolean {
  const emails = Object.hasOwn(authors, file) ? authors[file] : Object.values(authors).flat();
  return emails?.includes(emailOf(person)) ?? false;
}

/** Why this person may not rule on a carry, or null. A carry that is written in a file has no email, and is its authors'. */
export function whyNotRule(team: Team, carry: Decision, file: string, person: Person): string | null {
  const { leads } = team;
  if (leads.length === 0) return null;
  const isOwner = (who: Person): boolean =>
    carry.by.email === '' ? isAuthor(team, file, who) : isSamePerson(carry.by, who);
  if (isOwner(person)) return 'This carry is your own, so someone else has to rule on it.';
  const others = leads.filter((email) => !isOwner({ name: '', email }));
  if (others.length === 0 || others.includes(emailOf(person))) return null;
  return `Only a lead can rule on a carry: ${others.join(', ')}.`;
}
