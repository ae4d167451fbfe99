// The twin of main.code.
const lines = require("fs").readFileSync(process.argv[2], "utf8").split("\n");

const start = performance.now();
const values = [];
for (const line of lines) values.push(JSON.parse(line));

const middle = performance.now();
let size = 0;
for (const value of values) size += JSON.stringify(value).length;

const end = performance.now();
console.log(`${middle - start} ${end - middle} ${size}`);
