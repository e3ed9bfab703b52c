import { Moon, Sun } from "lucide-react";
import { useState, type ReactNode } from "react";
import { CONNECTIONS } from "../connections/addresses";
import { IconButton } from "./controls";
import logo from "./logo.svg";

const THEME = "headwater.theme";

/** Applies the theme that the user chose. Without a choice, the system's applies. */
export function applyTheme(): void {
  document.documentElement.dataset.theme = localStorage.getItem(THEME) ?? "system";
}

export function Sections({ current }: { current: "Connectors" | "Connections" }) {
  return (
    <nav className="sections" aria-label="Sections">
      {Object.entries({ Connectors: "#/", Connections: CONNECTIONS }).map(([label, address]) => (
        <a key={label} href={address} aria-current={label === current ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}

export function TopBar({ children }: { children?: ReactNode }) {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const [theme, setTheme] = useState(localStorage.getItem(THEME) ?? system);
  const other = theme === "dark" ? "light" : "dark";
  const toggle = () => {
    if (other === system) localStorage.removeItem(THEME);
    else localStorage.setItem(THEME, other);
    applyTheme();
    setTheme(other);
  };
  return (
    <header className="top-bar">
      <a className="brand" href="#/" title="All connectors">
        <img src={logo} alt="" width={22} height={22} />
        Headwater
      </a>
      {children ?? <span className="grow" />}
      <IconButton icon={theme === "dark" ? Sun : Moon} label={`Use the ${other} theme`} onClick={toggle} />
    </header>
  );
}
