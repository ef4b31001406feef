import { lastName } from '../../ast.ts';
import { defineTaintRule } from '../../taint/rule.ts';
import { proved } from '../../taint/sinks.ts';
import type { Operand, Site, Sinks } from '../../taint/sites.ts';
import { lastKey, type Taint } from '../../taint/taint.ts';
import { isConstant } from '../../taint/value.ts';
import { namesCredential, wordsOf } from '../../taint/vocabulary.ts';

const compare: Sinks['compare'] = (site) => {
  const { left: known, right: given } = site;
  if (isConstant(known.value) || isConstant(given.value) || sentIn(site, known)) return null;
  const [secret] = site.reaching(known.value, 'exposure', ['secret']);
  const sent = sentIn(site, given);
  const comparison = site.quote(site.node);
  const fix = `Hash ${site.quote(known.node)} and ${site.quote(given.node)} to buffers of one length, and compare those with \`crypto.timingSafeEqual\`.`;
  if (secret && (sent ?? lastKey(secret) === 'hmac')) {
    const what = `${comparison} compares a secret with ordinary equality, which stops at the first difference.`;
    return proved(sent ?? secret, {
      what,
      fix,
      note: `It is compared with ${site.quote(sent ? known.node : given.node)}`,
    });
  }
  if (!(secret ? isNamedSecret(given) : sent && isNamedSecret(known))) return null;
  const what = `${comparison} stops at the first difference. Is ${site.quote(known.node)} a secret that the caller must not learn?`;
  return { confidence: 'suspected', what, fix };
};

export default defineTaintRule({
  id: 'security/timing-leak',
  title: 'Timing leak',
  severity: 'high',
  summary:
    'A secret is compared with ordinary equality. Proved for an HMAC, and for a secret from the environment against ' +
    'request data. Suspected where only a name suggests the secret.',
  why: 'The time that the comparison takes tells how much of a guess was right.',
  fix: 'Compare with `crypto.timingSafeEqual`.',
  example: {
    bad: "app.post('/cron', (req, res) => res.json(req.headers.authorization === process.env.CRON_SECRET));",
    good: "app.post('/cron', (req, res) => res.json(timingSafeEqual(hash(req.headers.authorization), hash(process.env.CRON_SECRET))));",
  },
  sign: /secret|token|passw|signature|hmac|api_?key/i,
  sinks: { compare },
});

function sentIn(site: Site, { value }: Operand): Taint | undefined {
  return site.reaching(value, 'exposure')[0];
}

function isNamedSecret({ node }: Operand): boolean {
  const name = lastName(node) ?? '';
  return namesCredential(name) || /(?:^| )(?:signature|hmac)$/.test(wordsOf(name));
}
