import { useEffect, useState } from "preact/hooks";

/** Whether a state has lasted this long. What is over sooner should not flicker on the page. */
export function useLasting(isOn: boolean, milliseconds: number) {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = isOn ? setTimeout(() => setLasted(true), milliseconds) : undefined;
    return () => clearTimeout(timer);
  }, [isOn, milliseconds]);
  return isOn && hasLasted;
}
