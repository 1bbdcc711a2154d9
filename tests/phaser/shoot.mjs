// shoot.mjs CHROMIUM FOLDER: takes the screenshots that standard input lists as JSON, each with a
// `map` in FOLDER, a `region` and a `picture` to write. Prints each map's problems as JSON.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';

const [executablePath, folder] = process.argv.slice(2);
const here = (name) => new URL(name, import.meta.url);
const fixed = {
  '/': [here('page.html'), 'text/html'],
  '/phaser.js': [here('node_modules/phaser/dist/phaser.js'), 'text/javascript'],
  '/load-map.js': [here('../../samples/phaser/load-map.js'), 'text/javascript'],
};

const server = http.createServer((request, response) => {
  const name = path.normalize(decodeURIComponent(request.url));
  const [file, type] = fixed[name] ?? [path.join(folder, name), 'application/octet-stream'];
  fs.readFile(file, (error, bytes) =>
    response.writeHead(error ? 404 : 200, { 'Content-Type': type }).end(bytes));
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));

const browser = await chromium.launch({
  executablePath,
  args: ['--enable-unsafe-swiftshader', '--disable-quic',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});
const page = await browser.newPage();
const problems = {};
let heard = [];
page.on('console', (message) => {
  // Phaser also remarks on spare pixels at a sheet's edge, which it then handles as Tiled does.
  if (message.type() === 'warning' && !/GL Driver|not tile size multiple/.test(message.text())) {
    heard.push(message.text());
  }
});
await page.goto(`http://127.0.0.1:${server.address().port}/`);
for (const { map, region, picture } of JSON.parse(fs.readFileSync(0, 'utf8'))) {
  problems[map] = heard = [];
  try {
    const url = await page.evaluate((shot) => window.shoot(...shot), [`/${map}`, region]);
    fs.writeFileSync(picture, Buffer.from(url.split(',')[1], 'base64'));
  } catch (error) {
    heard.push(error.message);
    await page.reload();
  }
}
await browser.close();
server.close();
console.log(JSON.stringify(problems));
