import type { JSX } from "preact";
import { Button, Icon } from "#client/design/index.js";
import { isPhone } from "#client/common/page/phone.js";
import { focusCell } from "./ground.js";
import type { Order } from "./orders.js";
import type { Command } from "./use-command.js";

function OrderText({ order }: { order: Order }): JSX.Element {
  if (isPhone.value) {
    return (
      <span>
        <b>{order.brief.title}</b> <small>{order.brief.outlook}</small>
      </span>
    );
  }
  return (
    <>
      <Icon name={order.icon} />
      <span>
        <b>{order.title}. </b>
        {order.outlook} <small class="muted">{order.working}</small>
      </span>
    </>
  );
}

/** What the chosen unit can do where it stands, as buttons. */
export function OrderList(props: { command: Command; orders: Order[]; blocked: string | null }): JSX.Element {
  const { command, orders, blocked } = props;
  return (
    <ul class="skirmish-orders" aria-label="Orders">
      {orders.map((order) => (
        <li key={order.title}>
          <Button
            kind="bare"
            class="skirmish-order"
            why={blocked}
            hotkey={"123456789"[command.orders.indexOf(order)]}
            onClick={() => {
              // This button is about to go, so the keyboard's place moves to the field.
              if (command.chosen) focusCell(command.chosen);
              command.give(order);
            }}
          >
            <OrderText order={order} />
          </Button>
        </li>
      ))}
    </ul>
  );
}

/** The attacks that a move would open up. */
export function MovePreview({ cell, attacks }: { cell: string; attacks: Order[] }): JSX.Element {
  return (
    <div class="skirmish-orders">
      <p class="small muted">After a move to {cell}:</p>
      {attacks.slice(0, 3).map((order) => (
        <p key={order.title} class="skirmish-order">
          <OrderText order={order} />
        </p>
      ))}
    </div>
  );
}
