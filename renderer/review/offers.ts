import { Check, CircleOff, Forward, LockKeyhole, type LucideIcon, RotateCcw, X } from 'lucide-react';
import type { Person } from '#core/model/decision.ts';
import { type Finding, groupOf, LOCKING_RULE } from '#core/model/finding.ts';
import { actsAsLead, isAuthor, type Team, whyNotRule } from '#core/model/team.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { type Motion, useTriage } from './triage.ts';

export interface Offer {
  command: Motion | 'confirm' | 'reopen';
  label: string;
  icon: LucideIcon;
  /** Why the current git user may not take it. */
  obstacle?: string | null;
}

/** Null where the user is not known. The service has the last word either way. */
type Viewer = { team: Team; user: Person } | null;

/** Why the current git user may not sign as a lead, or null. */
export function whyNotLead(team: Team, user: Person | null | undefined): string | null {
  return !user || actsAsLead(team, user) ? null : `Only a lead can sign this: ${team.leads.join(', ')}.`;
}

export function hasLockWindow({ decisions }: Finding): boolean {
  return decisions.at(-1)?.action === 'signed';
}

function whileOpen(finding: Finding, viewer: Viewer): Offer[] {
  const offers: Offer[] = [];
  if (groupOf(finding) === 'suspected') offers.push({ command: 'confirm', label: 'Confirm', icon: Check });
  if (finding.measure) offers.push({ command: 'carry', label: 'Carry', icon: Forward });
  if (finding.rule === LOCKING_RULE) {
    const obstacle = viewer && whyNotLead(viewer.team, viewer.user);
    offers.push({ command: 'lockWindow', label: 'Sign a lock window', icon: LockKeyhole, obstacle });
  }
  offers.push({ command: 'dismiss', label: 'Dismiss', icon: CircleOff });
  if (finding.confirmed) offers.push({ command: 'reopen', label: 'Unconfirm', icon: RotateCcw });
  return offers;
}

function triageOffers(finding: Finding, viewer: Viewer): Offer[] {
  if (finding.status === 'open') return whileOpen(finding, viewer);
  if (hasLockWindow(finding)) return [];
  const reopen: Offer = { command: 'reopen', label: 'Reopen', icon: RotateCcw };
  if (finding.awaits !== 'second-opinion') return [reopen];
  const isOwn = viewer && isAuthor(viewer.team, finding.file, viewer.user);
  const obstacle = isOwn ? 'You changed this file, so someone else has to agree.' : null;
  return [{ command: 'dismiss', label: 'Agree to dismiss', icon: Check, obstacle }, reopen];
}

function rulingOffers(finding: Finding, viewer: Viewer): Offer[] {
  const { carry, file } = finding;
  if (!carry) return triageOffers(finding, viewer);
  const obstacle = viewer && whyNotRule(viewer.team, carry.request, file, viewer.user);
  const accept: Offer = {
    command: 'accept',
    label: carry.state === 'accepted' ? 'Change terms' : 'Accept',
    icon: Check,
    obstacle,
  };
  return carry.state === 'refused' ? [accept] : [accept, { command: 'refuse', label: 'Refuse', icon: X, obstacle }];
}

/** What can be decided on a finding. In the lead's queue, a carry is ruled on instead. */
export function useOffers(finding: Finding, isRuling = false): (Offer & { take: () => void })[] {
  const { report, state } = useWorkspace();
  const { ask, decide } = useTriage();
  const viewer = report && state?.user ? { team: report.team, user: state.user } : null;
  const take = (command: Offer['command']): void => {
    if (command === 'confirm') decide(finding, { action: 'confirmed' });
    else if (command === 'reopen') decide(finding, { action: 'open' });
    else ask(finding, command);
  };
  const offers = (isRuling ? rulingOffers : triageOffers)(finding, viewer);
  return offers.map((offer) => ({ ...offer, take: () => take(offer.command) }));
}
