/** Every page works without this. It adds live updates, forms that answer at once, and the chart's clicks. */

import "./chart/chart.js";
import { watchAutosave } from "./autosave.js";
import { watchCarryOn } from "./carry-on.js";
import { watchChartOrders } from "./chart-orders.js";
import { watchChartTabs } from "./charts.js";
import { watchCopyAndPrint } from "./copy-and-print.js";
import { watchDoubleClicks } from "./double-clicks.js";
import { watchForms } from "./forms.js";
import { watchGrids } from "./grids.js";
import { watchGuide } from "./guide.js";
import { watchPulse } from "./live-updates.js";
import { watchNews } from "./news.js";
import { watchPanes } from "./panes.js";
import { watchPlayAgain } from "./play-again.js";
import { watchRules } from "./rule-popup.js";
import { watchScores } from "./score-changes.js";
import { watchTickAlike } from "./tick-alike.js";
import { watchTimes } from "./times.js";
import { watchMessages } from "./unread-messages.js";
import { watchUnseenChoices } from "./unseen-choices.js";

document.documentElement.classList.add("scripted-page");
watchForms();
watchGrids();
watchTickAlike();
// After a redraw these run in turn, and each needs the layout that those before it leave.
watchPanes();
watchChartTabs();
watchChartOrders();
watchNews();
watchGuide();
watchScores();
watchUnseenChoices();
watchCarryOn();
watchDoubleClicks();
watchTimes();
watchRules();
watchCopyAndPrint();
watchPlayAgain();
watchMessages();
watchAutosave();
watchPulse();
document.dispatchEvent(new Event("redrawn"));
