/** From the original Pascal program. The hash is over a byte a cell, top row first. */
export const CLASSIC_STATES = [
  { generation: 0, population: 40000, sha256: '85afcbf4634fbb0226c297874c7fc08a7d6c21adec346f2dae19812697e77ed9' },
  { generation: 1, population: 796, sha256: 'e27a8507f57ae0f5875f21309eb567f744ce444ff1a792fab2bbd0ee23d0a753' },
  { generation: 2, population: 2372, sha256: 'b9de8e7f377f299143a8264c91d5e75d72b05d441a42403e7e54c71947c51cdf' },
  { generation: 10, population: 4472, sha256: 'b82ab20625e5f2603c75b60016dc5eb031c641afdd0676f6fe12e62004d5191b' },
  { generation: 100, population: 6128, sha256: '77910a21012be0dad750666ef3913e171468e378dca0fc870c759477f937fd98' },
  { generation: 500, population: 4896, sha256: '566794efbaa3816f02f93e483665a372574fbea664d71a894e164dca236c81e5' },
  { generation: 1000, population: 5080, sha256: '0d6f13f11cbecf6715b4dccf6ed45efd9668c4cad4ee91c98a493309447d03e4' },
  { generation: 2000, population: 3128, sha256: '2541564f77aaf04f33fd8d27bcd3befa07faa3a6cfc3d625d023cabcca747c7f' },
  { generation: 5000, population: 3152, sha256: '6b7f90630ee82e321f8b826d697618a65180edc26ac3d3d3f7780311ec6a2608' },
  { generation: 10000, population: 3152, sha256: '6b7f90630ee82e321f8b826d697618a65180edc26ac3d3d3f7780311ec6a2608' },
];

export async function sha256(cells: Uint8Array) {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', cells));
  return [...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
