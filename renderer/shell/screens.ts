import type { ComponentType } from 'react';
import { leavesGap } from '#core/model/probe.ts';
import type { Report } from '#core/model/run.ts';
import { CarriesScreen } from '../carries/CarriesScreen.tsx';
import { isWaiting } from '../carries/queue.ts';
import { EvidenceScreen } from '../evidence/EvidenceScreen.tsx';
import { HistoryScreen } from '../history/HistoryScreen.tsx';
import type { CommandId } from '../keys/commands.ts';
import { OverviewScreen } from '../overview/OverviewScreen.tsx';
import { ReviewScreen } from '../review/ReviewScreen.tsx';
import { SecretsScreen } from '../secrets/SecretsScreen.tsx';
import { SettingsScreen } from '../settings/SettingsScreen.tsx';

export interface Screen {
  /** Its name in a route. */
  id: string;
  title: string;
  command: CommandId;
  component: ComponentType;
  /** How many items wait there. */
  badge?: (report: Report) => number;
}

/** The tabs of an open repository, in order. */
export const SCREENS: readonly [Screen, ...Screen[]] = [
  { id: 'overview', title: 'Overview', command: 'showOverview', component: OverviewScreen },
  {
    id: 'review',
    title: 'Review',
    command: 'showReview',
    component: ReviewScreen,
    badge: ({ findings }) => findings.filter(({ blocks }) => blocks).length,
  },
  {
    id: 'secrets',
    title: 'Secrets',
    command: 'showSecrets',
    component: SecretsScreen,
    badge: ({ secrets }) => secrets.filter(({ holds }) => holds !== null).length,
  },
  {
    id: 'carries',
    title: 'Carries',
    command: 'showCarries',
    component: CarriesScreen,
    badge: ({ findings }) => findings.filter(isWaiting).length,
  },
  {
    id: 'evidence',
    title: 'Evidence',
    command: 'showEvidence',
    component: EvidenceScreen,
    badge: ({ probes }) => probes.filter(leavesGap).length,
  },
  { id: 'history', title: 'History', command: 'showHistory', component: HistoryScreen },
];

/** It has a button in the top bar, and no tab. */
export const SETTINGS: Screen = {
  id: 'settings',
  title: 'Settings',
  command: 'showSettings',
  component: SettingsScreen,
};
