// node bench/wasm_kernels.js BUILD/web/lanelife.js: times simd128 against portable, in turns, on
// soups with skipping off. Each rate is the best of its runs.
'use strict';

const rounds = 15;
const updatesInRun = 2 ** 30;

require(require('path').resolve(process.argv[2]))().then((wasm) => {
  const out = wasm._malloc(8);
  const call = (name, ...values) => {
    if (wasm['_lanelife_' + name](...values) !== 0)
      throw new Error(wasm.UTF8ToString(wasm._lanelife_error_message()));
    return wasm.getValue(out, '*');
  };

  function soupOn(kernel, side) {
    const board = call('board_create', side, side, out);
    call('board_fill_soup', board, 0.5, 0n, 0n);
    // A LanelifeUniverseOptions: its size, the rule, the kernel, and no skipping.
    const options = wasm._malloc(48);
    wasm.HEAPU8.fill(0, options, options + 48);
    const fields = {
      0: 48,
      4: wasm.stringToNewUTF8(`Life:T${side},${side}`),
      16: wasm.stringToNewUTF8(kernel),
      24: 1
    };
    for (const [offset, value] of Object.entries(fields))
      wasm.setValue(options + Number(offset), value, 'i32');
    return call('universe_create', board, BigInt(-side / 2), BigInt(-side / 2), options, out);
  }

  console.log(
      '| Board | Generations a call | simd128, G | portable, G | Ratio |\n|---|--:|--:|--:|--:|');
  for (const generations of [256, 1]) {
    for (const side of [256, 1024, 4096]) {
      const universes = ['simd128', 'portable'].map((kernel) => soupOn(kernel, side));
      const calls = Math.ceil(updatesInRun / side ** 2 / generations);
      const rates = [0, 0];
      for (let round = 0; round < rounds; ++round) {
        universes.forEach((universe, i) => {
          const start = performance.now();
          for (let done = 0; done < calls; ++done)
            call('universe_step', universe, BigInt(generations), 0);
          rates[i] = Math.max(
              rates[i], calls * generations * side ** 2 / (performance.now() - start) / 1e6);
        });
      }
      const [first, second] =
          universes.map((universe) => call('universe_population', universe, out));
      if (first !== second) throw new Error('the kernels disagree');
      const figures = [...rates.map((rate) => rate.toFixed(1)), (rates[0] / rates[1]).toFixed(2)];
      console.log(`| ${side}² | ${generations} | ${figures.join(' | ')} |`);
    }
  }
});
