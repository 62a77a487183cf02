'use client';

import {
  type ColumnDef,
  createColumnHelper,
  type RowData,
  rowSortingFeature,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';
import { useUrlState } from './use-url-state';

/** `className` goes on the header and the cells: a width, `text-right`, `max-md:hidden`. */
const features = tableFeatures({ rowSortingFeature, columnMeta: {} as { className?: string } });

// biome-ignore lint/suspicious/noExplicitAny: the columns of one table hold different types of value.
export type Column<Row extends RowData> = ColumnDef<typeof features, Row, any>;

/** Define columns at module scope. An accessor column with `enableSorting` sets `sort` and `order` in the URL. */
export const columnsFor = <Row extends RowData>(): ReturnType<typeof createColumnHelper<typeof features, Row>> =>
  createColumnHelper<typeof features, Row>();

interface DataTableProps<Row extends RowData> {
  label: string;
  columns: Column<Row>[];
  /** One page, sorted by the server. Put a `Pager` after the table. */
  rows: Row[];
  rowId: (row: Row) => string;
  /** The column that the server sorts by, descending, when the URL names none. */
  defaultSort?: string;
  selectedId?: string;
  empty: ReactNode;
  /** Inside a card, where the page scrolls and not the table. */
  inCard?: boolean;
}

const DEFAULT_COLUMN = { enableSorting: false, sortDescFirst: true };

function moveFocus(event: KeyboardEvent): void {
  const row = (event.target as Element).closest('tr');
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  const link = next?.querySelector<HTMLElement>('[data-row-link]');
  if (!link) return;
  event.preventDefault();
  link.focus();
}

export function DataTable<Row extends RowData>(props: DataTableProps<Row>): ReactNode {
  const { label, columns, rows, rowId, defaultSort, selectedId, empty, inCard } = props;
  const { values, set, pending } = useUrlState(['sort', 'order', 'cursor']);
  const sortId = values.sort ?? defaultSort;
  const sorting = sortId ? [{ id: sortId, desc: values.order !== 'asc' }] : [];
  const table = useTable({
    features,
    columns,
    data: rows,
    getRowId: rowId,
    defaultColumn: DEFAULT_COLUMN,
    manualSorting: true,
    enableMultiSort: false,
    enableSortingRemoval: false,
    state: { sorting },
    onSortingChange: (update) => {
      const [next] = typeof update === 'function' ? update(sorting) : update;
      set({ sort: next?.id ?? null, order: next?.desc === false ? 'asc' : null, cursor: null });
    },
  });
  if (rows.length === 0) return empty;

  const cell = clsx('px-3 first:pl-4 last:pr-4', !inCard && 'sm:last:pr-6 sm:first:pl-6');
  return (
    <div
      data-pending={pending || undefined}
      className={clsx(
        'relative overflow-auto transition-opacity [main:has([data-pending])_&]:opacity-60',
        !inCard && 'min-h-0 flex-1',
      )}
    >
      <table aria-label={label} className="w-full table-fixed text-left">
        <thead className="sticky top-0 z-10 bg-surface text-muted text-xs shadow-[0_1px_var(--color-line)]">
          <tr>
            {table.getFlatHeaders().map((header) => {
              const { column } = header;
              const sorted = column.getIsSorted();
              const Arrow = sorted === 'asc' ? ArrowUp : ArrowDown;
              return (
                <th
                  key={header.id}
                  aria-sort={sorted ? `${sorted}ending` : undefined}
                  className={clsx(cell, 'h-9 whitespace-nowrap font-medium', column.columnDef.meta?.className)}
                >
                  {column.getCanSort() ? (
                    <button
                      type="button"
                      onClick={column.getToggleSortingHandler()}
                      className="inline-flex items-center gap-1 hover:text-ink"
                    >
                      <table.FlexRender header={header} />
                      {sorted && <Arrow className="size-3" />}
                    </button>
                  ) : (
                    <table.FlexRender header={header} />
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody onKeyDown={moveFocus}>
          {table.getRowModel().rows.map((row) => (
            <tr
              key={row.id}
              className={clsx(
                'relative border-b has-data-row-link:hover:bg-hover',
                inCard && 'last:border-0',
                row.id === selectedId && 'bg-accent/8',
              )}
            >
              {row.getAllCells().map((item) => (
                <td key={item.id} className={clsx(cell, 'h-10 truncate py-2', item.column.columnDef.meta?.className)}>
                  <table.FlexRender cell={item} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Makes its whole row a link. Other controls in the row need `relative z-1` to stay above it. */
export function RowLink({ className, ...props }: ComponentProps<typeof Link>): ReactNode {
  return (
    <Link
      data-row-link
      prefetch={false}
      className={clsx(
        'outline-none after:absolute after:inset-0 after:-outline-offset-2 focus-visible:after:outline-2 focus-visible:after:outline-accent',
        className,
      )}
      {...props}
    />
  );
}
