// All that plays a game's board.js. It follows cells.js.

{% include "rulers.js" %}

{% include "hints.js" %}

{% include "saves.js" %}

{% include "player.js" %}
