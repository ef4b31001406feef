import { Keyboard } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../ui/Button.tsx';
import { Modal } from '../ui/Modal.tsx';
import { type Command, COMMANDS } from './commands.ts';
import { useCommand } from './registry.ts';
import './keys.css';

const commands: Command[] = Object.values(COMMANDS);
const groups = [...new Set(commands.map(({ group }) => group))];

function Group({ name }: { name: string }): ReactNode {
  const members = commands.filter(({ group }) => group === name);
  return (
    <section>
      <h3 className="eyebrow">{name}</h3>
      <dl>
        {members.map(({ key, title }) => (
          <div key={key}>
            <dt>{title}</dt>
            <dd>
              <kbd>{key}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function KeyHelp(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useCommand('help', () => setOpen(true));
  return (
    <>
      <IconButton icon={Keyboard} label="Keyboard shortcuts" command="help" onClick={() => setOpen(true)} />
      {isOpen && (
        <Modal title="Keyboard shortcuts" width={760} onClose={() => setOpen(false)}>
          <div className="key-help">
            {groups.map((name) => (
              <Group key={name} name={name} />
            ))}
          </div>
        </Modal>
      )}
    </>
  );
}
