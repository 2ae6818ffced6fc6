'use strict';

// Every text from the data becomes a text node or an attribute's value, and so never markup.
const sections = JSON.parse(document.getElementById('data').textContent);
for (const run of sections.flatMap(section => section.runs)) run.lists = JSON.parse(run.lists);
const byId = id => document.getElementById(id);
const state = {section: null, runs: [], sharedNotes: new Set(), sort: null};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Those that hold for all the runs stand once, at the top of the page.
function marksOf(marks = []) {
  return marks.filter(({note}) => !state.sharedNotes.has(note))
      .map(({kind, note}) => element('span', {className: 'mark', title: note}, kind));
}

function cellOf(cell, column) {
  if (!column.numeric) return element('td', {className: 'label', title: cell.text}, cell.text);
  const star = cell.significant ? [element('span', {className: 'star'}, '*')] : [];
  const title = 'p' in cell ? `p = ${cell.p.toPrecision(2)}` : '';
  return element('td', {className: cell.best ? 'number best' : 'number', title}, cell.text || '-', ...star);
}

function settingsOf(row) {
  const settings = row.runs.flatMap(id => state.section.settings[id]);
  const lines = [...settings, ...row.marks.map(({kind, note}) => [kind, note])];
  const list = element('dl', {}, ...lines.flatMap(([name, text]) => [element('dt', {}, name), element('dd', {}, text)]));
  return element('tr', {className: 'settings'}, element('td', {colSpan: row.cells.length + 2}, list));
}

// Tab stops at one row alone, and the arrow keys lead to the others.
function foldOf(row, isFirst) {
  const button = element('button', {className: 'fold', tabIndex: isFirst ? 0 : -1, ariaLabel: 'Settings', ariaExpanded: 'false'});
  button.onclick = () => {
    const line = button.closest('tr');
    const opens = button.ariaExpanded === 'false';
    button.ariaExpanded = String(opens);
    opens ? line.after(settingsOf(row)) : line.nextSibling.remove();
  };
  return element('td', {}, button);
}

// Gives the focus to the button that a key leads to, and returns that, or nothing for another key.
function moveFocus(event, buttons, backKey, forwardKey) {
  const now = buttons.indexOf(document.activeElement);
  const next = buttons[{[backKey]: now - 1, [forwardKey]: now + 1, Home: 0, End: buttons.length - 1}[event.key]];
  if (now < 0 || !next) return undefined;
  event.preventDefault();
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
  return next;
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

// The marks stand before the scores, where no narrow window can hide them.
function withMarks(cells, marks) {
  return cells.toSpliced(state.section.table.columns.findIndex(column => column.numeric), 0, marks);
}

function showRows() {
  const {table, runs} = state.section;
  const wanted = byId('row-filter').value.toLowerCase();
  const textsOf = row => [...row.cells.filter((cell, i) => !table.columns[i].numeric).map(cell => cell.text),
                          ...row.runs.flatMap(id => state.section.settings[id].map(([, text]) => text))];
  const holds = row => textsOf(row).some(text => text.toLowerCase().includes(wanted));
  const rows = (state.sort ? sorted(table.rows, state.sort) : table.rows).filter(holds);
  byId('leaderboard').tBodies[0].replaceChildren(...rows.map((row, place) => element('tr', {}, foldOf(row, place === 0),
      ...withMarks(row.cells.map((cell, i) => cellOf(cell, table.columns[i])), element('td', {}, ...marksOf(row.marks))))));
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

function figureOf({title, svg, caption, problem}) {
  const picture = svg ? [element('img', {alt: title, src: 'data:image/svg+xml,' + encodeURIComponent(svg)})] : [];
  return element('figure', {}, ...picture,
                 element('figcaption', {className: 'small'}, element('b', {}, title), ' ', svg ? caption : `Not drawn: ${problem}.`));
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
  const absence = state.section.withheld ? 'The instances are withheld, since their gold is gated.' : 'No instance fits.';
  const {parts: [before, target, after], gold} = instances[place] ?? {parts: [absence, '', ''], gold: []};
  const votes = new Map(gold);
  const chip = (word, text) => {
    const kind = !votes.has(word) ? 'miss' : votes.get(word) === gold[0][1] ? 'top' : 'hit';
    return element('span', {className: `word ${kind}`}, text);
  };
  byId('sentence').replaceChildren(before, element('mark', {}, target), after);
  byId('gold').replaceChildren(gold.length ? 'Gold votes: ' : '', ...gold.map(([word, count]) => chip(word, `${word} ${count}`)));
  const runs = place === '' ? [] : state.runs;
  const firsts = new Map();
  for (const word of runs.flatMap(run => run.lists[place].slice(0, 1)).map(number => words[number])) {
    firsts.set(word, (firsts.get(word) ?? 0) + 1);
  }
  const commonest = [...firsts].sort((a, b) => b[1] - a[1]).slice(0, 10);
  byId('firsts').replaceChildren(commonest.length ? 'Put first by so many runs: ' : '',
                                 ...commonest.map(([word, count]) => chip(word, `${word} ${count}`)));
  byId('answers').tBodies[0].replaceChildren(...runs.map(run => element('tr', {},
      element('td', {className: 'label', title: `${run.label} (${run.id})`}, ...marksOf(run.marks), run.label),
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
  const {table, plots, legend} = state.section;
  const shared = table.rows[0].marks.filter(({note}) => table.rows.every(row => row.marks.some(mark => mark.note === note)));
  state.sharedNotes = new Set(shared.map(mark => mark.note));
  byId('shared-marks').replaceChildren(
      ...shared.map(({kind, note}) => element('p', {}, element('span', {className: 'mark'}, kind), `All runs: ${note}`)));
  byId('title').textContent = table.title;
  byId('leaderboard').tHead.replaceChildren(
      element('tr', {}, element('th', {}), ...withMarks(table.columns.map(headingOf), element('th', {}))));
  byId('notes').replaceChildren(...[table.subtitle, ...legend, ...table.notes].map(note => element('p', {}, note)),
                                element('code', {}, table.signature));
  byId('legend').textContent = legend.join(' ');
  byId('plots').replaceChildren(...[...plots].sort((a, b) => !a.svg - !b.svg).map(figureOf));
  byId('instance').replaceChildren();
  showRows();
}

const tabs = [...byId('tabs').children];

function showTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute('aria-controls')).hidden = tab !== chosen;
  }
}

for (const tab of tabs) {
  tab.onclick = () => {
    showTab(tab);
    byId(tab.getAttribute('aria-controls')).querySelector('.scroll[tabindex]')?.focus();
  };
}
byId('tabs').onkeydown = event => showTab(moveFocus(event, tabs, 'ArrowLeft', 'ArrowRight') ?? event.target);
byId('leaderboard').onkeydown = event => moveFocus(event, [...document.querySelectorAll('.fold')], 'ArrowUp', 'ArrowDown');
document.onkeydown = event => {
  const by = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  // A field and the tabs need these keys themselves.
  const isTaken = event.altKey || event.metaKey || event.target.closest('input, select, [role=tab]');
  if (by && !isTaken && !byId('instances-panel').hidden) step(by);
};
byId('dataset').append(...sections.map(section => new Option(section.name)));
byId('dataset').onchange = showSection;
byId('row-filter').oninput = showRows;
byId('search').oninput = byId('outcome').onchange = listInstances;
byId('instance').onchange = showInstance;
byId('previous').onclick = () => step(-1);
byId('next').onclick = () => step(1);
showTab(tabs[0]);
showSection();
