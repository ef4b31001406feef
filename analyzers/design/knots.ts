/**
 * Numbers the nodes of a graph so that two have one number exactly where each leads to the other (Tarjan's method).
 * It does not recurse, since a chain of imports can be as long as the repository.
 */
export function knotsOf<Node>(graph: ReadonlyMap<Node, readonly Node[]>): Map<Node, number> {
  const knots = new Map<Node, number>();
  const orderOf = new Map<Node, number>();
  const unassigned: Node[] = [];
  const way: { node: Node; order: number; lowest: number; next: number }[] = [];
  const enter = (node: Node): void => {
    way.push({ node, order: orderOf.size, lowest: orderOf.size, next: 0 });
    orderOf.set(node, orderOf.size);
    unassigned.push(node);
  };
  const advance = (step: (typeof way)[number]): void => {
    const target = graph.get(step.node)?.[step.next++];
    if (target === undefined) return leave(step);
    const order = orderOf.get(target);
    if (order === undefined) enter(target);
    else if (!knots.has(target)) step.lowest = Math.min(step.lowest, order);
  };
  const leave = ({ node, order, lowest }: (typeof way)[number]): void => {
    way.pop();
    const caller = way.at(-1);
    if (caller) caller.lowest = Math.min(caller.lowest, lowest);
    if (lowest === order)
      for (const member of unassigned.splice(unassigned.lastIndexOf(node))) knots.set(member, order);
  };
  for (const start of graph.keys()) {
    if (!orderOf.has(start)) enter(start);
    for (let step = way.at(-1); step; step = way.at(-1)) advance(step);
  }
  return knots;
}
