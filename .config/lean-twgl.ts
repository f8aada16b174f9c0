import type { Plugin } from 'vite';

/** twgl calls these only for images and for uniforms that are structs, and there are none here. Marking them drops them. */
export const TWGL_UNUSED = [
  'loadTextureFromUrl',
  'loadCubemapFromUrls',
  'loadSlicesFromUrls',
  'setTextureFromElement',
  'addSetterToUniformTree',
];

/** The rows of twgl's tables for the formats, uniforms and attributes that none here has. */
const TWGL_OTHER_ROWS =
  /^( +t\[(?!(R8|RG8|RGBA|RGBA8|R32UI|RGBA32UI)(\$\d)?\])[\w$]+\] *= \{ textureFormat| +(f|tt)\[|attrTypeMap\[|typeMap\[\w*(MAT|CUBE|3D|SHADOW)).*;$/gm;

/** Of its tables, what only arrays and blocks of uniforms need, and what only mipmaps do. */
const TWGL_UNREAD = [
  /(?<=^typeMap\[.*) (Type|size|arraySetter|cols): +[\w$]+,/gm,
  / (colorRenderable|textureFilterable): \w+,| bytesPerElement: \[.*?\],/g,
  /Object\.keys\(t\)\.forEach\([\s\S]*?^ {4}\}\);/m,
  /^ +const (\{ blockWidth|blocksAcross|blocksDown).*;$/gm,
  /^ +setSkipStateToDefault\(gl\);/gm,
  /(?<=attachments) \|\| defaultAttachments/,
];

/** What twgl asks that is never so here: of cube maps, compression, mipmaps, renderbuffers, arrays and further options. */
const TWGL_NEVER_TRUE = [
  /target === TEXTURE_(CUBE_MAP|3D)[\w$]*/g,
  /(?<!function )(isCompressedInternalFormat|shouldAutomaticallySetTextureFilteringForSize|isRenderbuffer|isSampler|getAttachmentPointForFormat)\(.*?\)/g,
  /(?<=if \()(!attachment|src instanceof Uint8ClampedArray|mipLevelByteOffset \+ bytes.*Length|mipWidth === 1.*Length)(?=\))/g,
  /options\.(min|mag|wrap[RST])(?=\) \{)/g,
  /typeof \(?src\)? === ["'](function|string)["']|Array\.isArray\(src\)/g,
  /(uniformInfo\.)?name\.endsWith\("\[0\]"\)/g,
  /options\.(colorspaceConversion|premultiplyAlpha|flipY|m..Lod|(base|max)Level|compare\w+) !== undefined/g,
];

/** What it works out that is known here: a texture comes with its size, as one level in a typed array that suits it. */
const TWGL_KNOWN: [RegExp, string][] = [
  [/(?<!function )(isWebGL2\(gl\)|isTexture\(gl, \w+\)|isArrayBuffer\(src\))/g, 'true'],
  [/= getTextureSize\(.*\)/, '= options'],
  [/(?<=\|\| )getTextureTypeForArrayType\(.*\)/, 'formatType.type'],
  [/(?<=const bytesPerMipLevel = ).*/, 'src.byteLength;'],
  [/Math\.max\(1, (\w+) >> mipLevelOffset\)/g, '$1'],
];

/** A bundler can drop none of that by itself. */
export const leanTwgl: Plugin = {
  name: 'lean-twgl',
  transform(code, id) {
    if (!id.includes('twgl.js')) return;
    const changes = [
      ...[TWGL_OTHER_ROWS, ...TWGL_UNREAD].map((part) => [part, ''] as const),
      ...TWGL_NEVER_TRUE.map((question) => [question, 'false'] as const),
      ...TWGL_KNOWN,
    ];
    return changes.reduce((rest, [part, text]) => {
      if (rest.search(part) < 0) throw new Error(`twgl has changed: it no longer holds ${part}.`);
      return rest.replace(part, text);
    }, code);
  },
};
