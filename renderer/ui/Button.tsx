import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { COMMANDS, type CommandId } from '../keys/commands.ts';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'ghost' | 'compact';
  icon?: LucideIcon;
  /** The command that does the same, whose key is shown. */
  command?: CommandId;
}

export function Button({
  variant = 'plain',
  icon: Icon,
  command,
  children,
  className = '',
  ...rest
}: ButtonProps): ReactNode {
  const key = command && COMMANDS[command].key;
  return (
    <button type="button" className={`button ${variant} ${className}`} aria-keyshortcuts={key} {...rest}>
      {Icon && <Icon />}
      {children}
      {key && <kbd aria-hidden>{key}</kbd>}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
  command?: CommandId;
}

export function IconButton({ label, command, ...rest }: IconButtonProps): ReactNode {
  const key = command && COMMANDS[command].key;
  const title = key ? `${label} (${key})` : label;
  return <Button variant="ghost" className="icon" aria-label={label} aria-keyshortcuts={key} title={title} {...rest} />;
}
