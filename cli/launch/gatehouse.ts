#!/usr/bin/env node
import { runBundle } from './chunks.js';

runBundle(`${import.meta.dirname}/gatehouse.cjs`);
