// Runs on a tournament's page in the console, where it keeps the level's clock running.

import { setServerTime } from "../shared/clock.js";
import { updateLevelClocks } from "../shared/tournaments.js";

setServerTime(JSON.parse(document.getElementById("server-time").textContent));
updateLevelClocks();
