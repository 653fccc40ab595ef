// Zooming and panning. The graph scrolls as any page does, so wheel, keys and focus need no code.

const limits = { min: 0.05, max: 2 };

export class Viewport {
  private scale = 1;
  private size = { width: 0, height: 0 };
  /** Until the user zooms, the graph is fitted to the panel as far as it stays readable. */
  private automatic = true;

  /** `view` scrolls, `canvas` takes up the scaled size, and `graph` is scaled. */
  constructor(
    private readonly view: HTMLElement,
    private readonly canvas: HTMLElement,
    private readonly graph: HTMLElement,
  ) {
    view.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    view.addEventListener('pointerdown', (event) => this.drag(event));
    new ResizeObserver(() => this.resize(this.size)).observe(view, { box: 'border-box' });
  }

  resize(size: { width: number; height: number }): void {
    this.size = size;
    this.apply(this.automatic ? Math.max(this.fitting(), 0.7) : this.scale);
  }

  reset(): void {
    this.automatic = true;
    this.view.scrollTo(0, 0);
  }

  fit(): void {
    this.zoom(this.fitting() / this.scale);
  }

  /** Zooms about a point of the window, by default the middle of the view. */
  zoom(factor: number, at?: { clientX: number; clientY: number }): void {
    const view = this.view.getBoundingClientRect();
    const { clientX, clientY } = at ?? { clientX: view.x + view.width / 2, clientY: view.y + view.height / 2 };
    const before = this.canvas.getBoundingClientRect();
    const [x, y] = [(clientX - before.x) / this.scale, (clientY - before.y) / this.scale];
    this.automatic = false;
    this.apply(this.scale * factor);
    const after = this.canvas.getBoundingClientRect();
    this.view.scrollBy(after.x + x * this.scale - clientX, after.y + y * this.scale - clientY);
  }

  /** Brings an element to the middle, large enough to read. */
  reveal(target: Element): void {
    if (this.scale < 0.7) {
      this.zoom(1 / this.scale);
    }
    target.scrollIntoView({ block: 'center', inline: 'center' });
  }

  private fitting(): number {
    const { offsetWidth, offsetHeight } = this.view;
    return Math.min(1, (offsetWidth - 2) / (this.size.width || 1), (offsetHeight - 2) / (this.size.height || 1));
  }

  private apply(scale: number): void {
    this.scale = Math.min(Math.max(scale, limits.min), limits.max);
    this.graph.style.scale = String(this.scale);
    this.canvas.style.width = `${this.size.width * this.scale}px`;
    this.canvas.style.height = `${this.size.height * this.scale}px`;
  }

  /** A pinch arrives as a wheel event with Ctrl. */
  private wheel(event: WheelEvent): void {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100), event);
    }
  }

  private drag(start: PointerEvent): void {
    const { view } = this;
    const onScrollBar = start.target === view && (start.offsetX >= view.clientWidth || start.offsetY >= view.clientHeight);
    if (start.pointerType !== 'mouse' || start.button !== 0 || onScrollBar || (start.target as Element).closest('button')) {
      return;
    }
    const [left, top] = [view.scrollLeft + start.clientX, view.scrollTop + start.clientY];
    view.setPointerCapture(start.pointerId);
    view.onpointermove = ({ clientX, clientY }) => view.scrollTo(left - clientX, top - clientY);
    view.onlostpointercapture = () => (view.onpointermove = null);
  }
}
