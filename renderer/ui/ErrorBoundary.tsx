import { Component, type ReactNode } from 'react';
import { messageOf } from '#core/model/errors.ts';
import { Button } from './Button.tsx';
import { Failure } from './Placeholder.tsx';

interface State {
  message: string | null;
}

export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = { message: null };

  static getDerivedStateFromError(error: unknown): State {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === null) return this.props.children;
    return (
      <Failure title="This view could not be shown" text={`${this.state.message}\nYour runs and decisions are safe.`}>
        <Button onClick={() => location.reload()}>Reload</Button>
      </Failure>
    );
  }
}
