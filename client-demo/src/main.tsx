import "./design/base.css";
import "./design/controls.css";
import "./design/surfaces.css";
import "./design/motion.css";
import { render } from "preact";
import { App } from "./app/app.js";

render(<App />, document.getElementById("app") as HTMLElement);
