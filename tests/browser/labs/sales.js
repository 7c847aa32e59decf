/** A CSV file of 5 MB: eight measurements, a shop among 200, and sales. It is the same each time. */
export function largeFile() {
  // The minimal standard generator of Park and Miller.
  let state = 1;
  const random = () => (state = (state * 16807) % 2147483647) / 2147483647;
  let [text, rows] = ["a,b,c,d,e,f,g,h,shop,sales\n", 0];
  for (; text.length < 5_000_000; rows++) {
    const x = Array.from({ length: 8 }, () => 10 * random());
    const shop = Math.floor(200 * random());
    const sales = x[0] + 2 * x[1] + shop / 50 + random();
    text += `${x.map((value) => value.toFixed(2))},shop ${shop},${sales.toFixed(2)}\n`;
  }
  return { buffer: Buffer.from(text), rows };
}
