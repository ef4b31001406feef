import { encodesPrivateKey, hasCrc32, isJwt } from './checks.ts';
import { alnum, anyBase64, base64, type Format, hex, lower, OAUTH, upper, urlSafe, UUID } from './format.ts';

const JWT_BODY = `${urlSafe(10, 2000)}\\.${urlSafe(2, 16_000)}\\.${urlSafe(10, 2000)}`;
const GITLAB_BODY = `${urlSafe(20, 300)}(?:\\.${lower(2)}\\.${lower(9)}|\\.${lower(9)})?`;

/** Source hosts, registries, build services and tools for developers. */
export const DEVELOPMENT_FORMATS: Format[] = [
  ['jwt', '', 'JSON Web Token', 'eyJ', JWT_BODY, { kind: 'jwt', check: isJwt }],
  [
    'encoded-private-key',
    '',
    'Private key in base64',
    'LS0tLS1CRUdJTi',
    base64(80, 20_000),
    { kind: 'private-key', requires: encodesPrivateKey },
  ],
  ['age-secret-key', 'age', 'secret key', 'AGE-SECRET-KEY-1', upper(58), { kind: 'private-key' }],
  ['github-token', 'GitHub', 'personal access token', 'ghp_', alnum(36, 251), { check: hasCrc32 }],
  ['github-oauth-token', 'GitHub', 'OAuth token', 'gho_ ghu_', alnum(36, 251), { ...OAUTH, check: hasCrc32 }],
  ['github-app-token', 'GitHub', 'app token', 'ghs_', alnum(36, 251), { check: hasCrc32 }],
  ['github-refresh-token', 'GitHub', 'refresh token', 'ghr_', alnum(36, 251), OAUTH],
  ['github-fine-grained-token', 'GitHub', 'fine-grained token', 'github_pat_', `${alnum(22)}_${alnum(59)}`],
  ['gitlab-token', 'GitLab', 'access token', 'glpat-', GITLAB_BODY],
  [
    'gitlab-service-token',
    'GitLab',
    'service token',
    'gldt- glrt- glcbt- glptt- glft- glimt- glagent- glsoat-',
    GITLAB_BODY,
  ],
  ['gitlab-oauth-secret', 'GitLab', 'application secret', 'gloas-', urlSafe(64), OAUTH],
  ['bitbucket-app-password', 'Bitbucket', 'app password', 'ATBB', alnum(28, 36)],
  ['atlassian-token', 'Atlassian', 'API token', 'ATATT3 ATCTT3', anyBase64(150, 250)],
  ['azure-devops-token', 'Azure DevOps', 'access token', 'AZDO', alnum(4), { before: alnum(76) }],
  ['sourcegraph-token', 'Sourcegraph', 'access token', 'sgp_', `(?:(?:${hex(16)}|local)_)?${hex(40)}`],
  ['npm-token', 'npm', 'access token', 'npm_', alnum(36), { check: hasCrc32 }],
  ['pypi-token', 'PyPI', 'API token', 'pypi-', `AgE${urlSafe(50, 1000)}`],
  ['rubygems-key', 'RubyGems', 'API key', 'rubygems_', hex(48)],
  ['nuget-key', 'NuGet', 'API key', 'oy2', lower(43)],
  ['crates-token', 'crates.io', 'API token', 'cio', alnum(32)],
  ['clojars-token', 'Clojars', 'deploy token', 'CLOJARS_', hex(60)],
  ['docker-token', 'Docker Hub', 'access token', 'dckr_pat_ dckr_oat_', urlSafe(27, 40)],
  ['jfrog-key', 'JFrog', 'API key', 'AKCp', alnum(69)],
  ['jfrog-token', 'JFrog', 'reference token', 'cmVmdGtu', alnum(56)],
  ['circleci-token', 'CircleCI', 'API token', 'CCIPAT_ CCIPRJ_', `${alnum(20, 24)}_${hex(40)}`],
  ['buildkite-token', 'Buildkite', 'token', 'bkua_ bkct_ bkaa_', urlSafe(40, 200)],
  ['harness-token', 'Harness', 'API token', 'pat. sat.', `${urlSafe(22)}\\.${hex(24)}\\.${alnum(20)}`],
  ['octopus-key', 'Octopus Deploy', 'API key', 'API-', upper(26, 34)],
  ['sonar-token', 'SonarQube', 'token', 'squ_ sqp_ sqa_', hex(40)],
  ['postman-key', 'Postman', 'API key', 'PMAK-', `${hex(24)}-${hex(34)}`],
  ['readme-key', 'ReadMe', 'API key', 'rdme_', lower(70)],
  ['launchdarkly-key', 'LaunchDarkly', 'key', 'sdk- api-', UUID],
  ['prefect-key', 'Prefect', 'API key', 'pnu_ pnb_', alnum(36)],
  ['trigger-key', 'Trigger.dev', 'secret key', 'tr_prod_ tr_pat_', alnum(20, 40)],
  ['inngest-key', 'Inngest', 'signing key', 'signkey-prod-', hex(64)],
  ['apify-token', 'Apify', 'API token', 'apify_api_', alnum(36)],
];
