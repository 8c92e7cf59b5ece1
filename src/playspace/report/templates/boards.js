"use strict";
// The game's board.js, and all that shows or plays it. docs/puzzles.md says what a board gives.

const COLOURS = {{ palette | length }};
const board = (() => {
{{ board_script | replace("</", "<\\/") | safe }}
return { help, start, draw, moves, play, won, ...(typeof extras === "object" && extras) };
})();
{% include "cells.js" %}

{% include "rulers.js" %}

{% include "hints.js" %}

{% include "saves.js" %}

{% include "player.js" %}
