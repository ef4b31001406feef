import { FILE_TYPES, type FileType } from '#core/model/change.ts';

const EXTENSIONS: Record<FileType, string> = {
  logic:
    'go js jsx mjs cjs ts tsx mts cts vue svelte astro py pyi sh bash zsh ps1 rb php java kt kts scala c h cc cpp cxx hpp ' +
    'cs rs swift dart lua pl ex exs sql html htm css scss sass less',
  config: 'yml yaml json jsonc json5 toml ini env conf cfg properties xml tf',
  docs: 'md mdx rst adoc txt csv pdf',
  media: 'png jpg jpeg svg gif webp avif ico bmp mp3 mp4 webm woff woff2 ttf otf',
};

const TYPE_OF_EXTENSION = new Map(
  FILE_TYPES.flatMap((type) => EXTENSIONS[type].split(' ').map((extension) => [extension, type] as const)),
);

const INFRASTRUCTURE = [
  /(?:^|\/)(?:(?:Docker|Container)file(?:\.[\w-]+)?|[\w.-]+\.dockerfile|(?:docker-)?compose(?:\.[\w-]+)?\.ya?ml)$/i,
  /(?:^|\/)(?:package\.json|go\.mod|requirements(?:[.-][\w-]+)?\.txt|(?:GNU)?Makefile)$/i,
  /^\.github\/workflows\//,
];

export function fileTypeOf(path: string): FileType | undefined {
  if (/(?:^|\/)\.env\.[\w.-]+$/.test(path)) return 'config';
  return TYPE_OF_EXTENSION.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '');
}

export function isInfrastructure(path: string): boolean {
  return INFRASTRUCTURE.some((pattern) => pattern.test(path));
}

export function isBash(path: string, text: string): boolean {
  const interpreter = /^#!\s*(?:\S*\/env\s+)?\S*?(\w+)(?:\s|$)/.exec(text)?.[1];
  return interpreter === undefined ? /\.(?:ba)?sh$/i.test(path) : interpreter === 'bash' || interpreter === 'sh';
}
