import { builtInAnalyzers } from '#analyzers/built-in.ts';
import { serveRuns } from '#core/service/worker.ts';

serveRuns(builtInAnalyzers);
