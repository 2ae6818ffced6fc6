'use strict';

// Every text from the data becomes a text node or an attribute's value, and so never markup.
const sections = JSON.parse(document.getElementById('data').textContent);
const byId = id => document.getElementById(id);
const state = {section: null, rows: [], runs: [], notes: [], sort: null};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function marksOf(marks = []) {
  return marks.map(({kind, note}) => {
    const number = state.notes.indexOf(note) + 1;
    return element('span', {className: 'mark', title: note}, number ? `${kind} [${number}]` : kind);
  });
}

function cellOf(cell, column) {
  const text = (cell.text || (column.numeric ? '-' : '')) + (cell.significant ? '*' : '');
  const className = (column.numeric ? 'number' : '') + (cell.best ? ' best' : '');
  return element('td', {className, title: 'p' in cell ? `p = ${cell.p.toPrecision(2)}` : ''}, text, ...marksOf(cell.marks));
}

// A missing value comes last in either direction.
function sorted(rows, {place, sign}) {
  const key = row => row.cells[place].value ?? row.cells[place].text;
  const collator = new Intl.Collator(undefined, {numeric: true});
  return [...rows].sort((first, second) => {
    const [a, b] = [key(first), key(second)];
    if (a === '' || b === '') return (a === '') - (b === '');
    return sign * (typeof a === 'number' ? a - b : collator.compare(a, b));
  });
}

function showRows() {
  const {table, runs} = state.section;
  const wanted = byId('row-filter').value.toLowerCase();
  const holds = row => row.cells.some((cell, i) => !table.columns[i].numeric && cell.text.toLowerCase().includes(wanted));
  const rows = (state.sort ? sorted(table.rows, state.sort) : table.rows).filter(holds);
  byId('leaderboard').tBodies[0].replaceChildren(...rows.map(row => element('tr', {},
      ...row.cells.map((cell, i) => cellOf(cell, table.columns[i])), element('td', {}, ...marksOf(row.marks)))));
  const runOfId = new Map(runs.map(run => [run.id, run]));
  state.runs = [...new Set(rows.flatMap(row => row.runs))].map(id => runOfId.get(id)).filter(Boolean);
  listInstances();
}

function headingOf(column, place) {
  const heading = element('th', {className: column.numeric ? 'number' : ''});
  heading.append(element('button', {onclick() {
    const first = column.numeric && column.name !== 'Rank' ? -1 : 1;
    state.sort = {place, sign: state.sort?.place === place ? -state.sort.sign : first};
    for (const other of heading.parentNode.children) other.removeAttribute('aria-sort');
    heading.setAttribute('aria-sort', state.sort.sign > 0 ? 'ascending' : 'descending');
    showRows();
  }}, column.name));
  return heading;
}

function figureOf({title, svg, problem}) {
  const picture = svg ? element('img', {alt: title, src: 'data:image/svg+xml,' + encodeURIComponent(svg)})
                      : element('p', {className: 'small'}, `Not drawn: ${problem}.`);
  return element('figure', {}, element('figcaption', {}, title), picture);
}

function listInstances() {
  const {instances, words} = state.section;
  const wanted = byId('search').value.toLowerCase();
  const outcome = byId('outcome').value;
  const fits = (instance, i) => {
    if (!instance.parts.join('').toLowerCase().includes(wanted)) return false;
    if (outcome === 'any') return true;
    const gold = new Set(instance.gold.map(([word]) => word));
    const right = state.runs.filter(run => gold.has(words[run.lists[i][0]])).length;
    return outcome === (right === 0 ? 'none' : right === state.runs.length ? 'all' : 'some');
  };
  const list = byId('instance');
  const chosen = list.value;
  list.replaceChildren();
  instances.forEach((instance, i) => {
    if (fits(instance, i)) list.append(new Option(`${i + 1}. ${instance.target}`, i, false, String(i) === chosen));
  });
  byId('count').textContent = `${list.length} of ${instances.length}`;
  showInstance();
}

function showInstance() {
  const {instances, words} = state.section;
  const place = byId('instance').value;
  const {parts: [before, target, after], gold} = instances[place] ?? {parts: ['No instance fits.', '', ''], gold: []};
  const votes = new Map(gold);
  const chip = (word, text) => {
    const kind = !votes.has(word) ? 'miss' : votes.get(word) === gold[0][1] ? 'top' : 'hit';
    return element('span', {className: `word ${kind}`}, text);
  };
  byId('sentence').replaceChildren(before, element('mark', {}, target), after);
  byId('gold').replaceChildren(gold.length ? 'Gold votes: ' : '', ...gold.map(([word, count]) => chip(word, `${word} ${count}`)));
  byId('answers').tBodies[0].replaceChildren(...(place === '' ? [] : state.runs).map(run => element('tr', {},
      element('td', {title: run.id}, run.label, ...marksOf(run.marks)),
      element('td', {}, ...run.lists[place].map(number => chip(words[number], words[number] || '(empty)'))))));
}

function step(by) {
  const list = byId('instance');
  list.selectedIndex = (list.selectedIndex + by + list.length) % list.length;
  showInstance();
}

function showSection() {
  state.section = sections[byId('dataset').selectedIndex];
  state.sort = null;
  const {table, plots} = state.section;
  state.notes = [...new Set(table.rows.flatMap(row => row.marks.map(mark => mark.note)))];
  byId('title').textContent = table.title;
  byId('subtitle').textContent = table.subtitle;
  byId('leaderboard').tHead.replaceChildren(element('tr', {}, ...table.columns.map(headingOf), element('th', {})));
  byId('notes').replaceChildren(
      ...[...state.notes.map((note, i) => `[${i + 1}] ${note}`), ...table.notes].map(note => element('p', {}, note)),
      element('code', {}, table.signature));
  byId('plots').replaceChildren(...plots.map(figureOf));
  byId('instance').replaceChildren();
  showRows();
}

byId('dataset').append(...sections.map(section => new Option(section.name)));
byId('dataset').onchange = showSection;
byId('row-filter').oninput = showRows;
byId('search').oninput = byId('outcome').onchange = listInstances;
byId('instance').onchange = showInstance;
byId('previous').onclick = () => step(-1);
byId('next').onclick = () => step(1);
showSection();
