export const DECISIONS_FOLDER = '.gatehouse/decisions';
