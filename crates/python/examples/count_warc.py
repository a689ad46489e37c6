"""Decodes the pages in WARC files on Dask, and counts them by encoding and source."""

import argparse
import mmap
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO

import charsniff
from distributed import Client, LocalCluster, as_completed
from warcio.archiveiterator import ArchiveIterator

BROKEN = ("(broken)", "")
GZIP = b"\x1f\x8b\x08"

Counts = Counter[tuple[str, str]]


class GzippedWhole(ValueError):
    """A file in which no record can be found without reading all those before it."""


def decode_page(record: Any) -> charsniff.Decoded | None:
    """The page in a record, or None if the record is not an HTML response."""
    if record.rec_type != "response" or record.http_headers is None:
        return None
    lines = [value for name, value in record.http_headers.headers if name.lower() == "content-type"]
    if lines and not any("html" in line.lower() for line in lines):
        return None
    url = record.rec_headers.get_header("WARC-Target-URI")
    return charsniff.decode(record.content_stream().read(), content_type=lines, url=url)


def count_records(file: BinaryIO, counts: Counts) -> int | None:
    """Counts up to the end of the file, or to a broken record, whose offset it returns."""
    records = ArchiveIterator(file)
    offset: int = records.offset
    try:
        for record in records:
            page = decode_page(record)
            records.read_to_end()
            if records.reader.decompressor and (records.next_line or b"").startswith(b"WARC/"):
                raise GzippedWhole(f"{file.name} is gzipped whole; run `warcio recompress` on it")
            # warcio does not raise when a record is longer or shorter than it says.
            if records.err_count or record.raw_stream.limit:
                return offset
            if page:
                counts[BROKEN if page.binary else (page.encoding, page.source)] += 1
            offset = records.offset
    except (OSError, GzippedWhole):
        raise
    except Exception:  # On damaged input, warcio raises errors of many types.
        return offset
    return offset if offset < file.tell() else None


def count_file(path: Path) -> Counts:
    """Counts one file. warcio stops at a broken record, so it is restarted at the next one."""
    counts: Counts = Counter()
    with path.open("rb") as file:
        is_gzipped = path.suffix.lower() == ".gz" or file.peek().startswith(GZIP)
        while (offset := count_records(file, counts)) is not None:
            counts[BROKEN] += 1
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as view:
                offset = view.find(GZIP if is_gzipped else b"WARC/1.", offset + 1)
            if offset < 0:
                break
            file.seek(offset)
    return counts


def local_cluster(workers: int | None) -> LocalCluster:
    """A process for each worker, since warcio holds the GIL. It listens only on loopback."""
    no_dashboard = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", scheduler_kwargs=no_dashboard
    )


def count(client: Client, paths: Iterable[Path]) -> Counts:
    jobs = client.map(count_file, [path.resolve() for path in paths], pure=False)
    return sum((job.result() for job in as_completed(jobs)), Counter())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", metavar="WARC", nargs="+", type=Path, help=".warc or .warc.gz")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="use this cluster, not a local one")
    where.add_argument("--workers", type=int, help="the local cluster's size (default: all cores)")
    args = parser.parse_args()
    if args.workers is not None and args.workers < 1:
        parser.error("--workers must be at least 1")
    with ExitStack() as stack:
        try:
            cluster = args.scheduler or stack.enter_context(local_cluster(args.workers))
            counts = count(stack.enter_context(Client(cluster)), args.paths)
        except (OSError, GzippedWhole) as error:
            parser.exit(2, f"{error}\n")
    for (encoding, source), pages in sorted(counts.items(), key=lambda row: (-row[1], row[0])):
        print(f"{pages}\t{encoding}\t{source}".rstrip())


if __name__ == "__main__":
    main()
