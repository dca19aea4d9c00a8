import { useState } from "react";
import { changeBench } from "./driving.ts";
import type { EventControl } from "./records.ts";
import { UsedFirst } from "./UsedFirst.tsx";
import { blanksOf, FieldRows } from "./ValueControl.tsx";

export function Events({ events }: { events: EventControl[] }) {
  return (
    <UsedFirst title="Events" items={events} unused="that it never waits for">
      {(event) => <EventRow key={event.name} event={event} />}
    </UsedFirst>
  );
}

function EventRow({ event: { name, help, fields } }: { event: EventControl }) {
  const [chosen, choose] = useState({});
  const values = { ...blanksOf(fields), ...chosen };
  const send = () => changeBench({ send: [fields.length ? { [name]: values } : name] });
  return (
    <div className="value-row">
      <code title={help}>{name}</code>
      <button type="button" className="button" aria-label={`Send ${name}`} onClick={send}>Send</button>
      {fields.length > 0 && (
        <div className="value-more">
          <FieldRows label={name} fields={fields} values={values} onChange={choose} />
        </div>
      )}
    </div>
  );
}
