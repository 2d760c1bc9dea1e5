"""The connection to Neo4j: transactions, the schema, and errors that say what to do."""

import logging
import re
import threading
import uuid
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j import exceptions

from cg_neo4j.errors import DatabaseError, InputError, without_credentials
from cg_neo4j.progress import Progress, silent
from cg_neo4j.server import Address
from cg_neo4j.store import cypher
from cg_neo4j.store.locks import ALL_LANES, Crowded, Locks
from cg_neo4j.store.refusals import LOST, explained
from cg_neo4j.store.values import plain
from cg_neo4j.text.tokens import digest

SCHEMA_VERSION = 2
OLDEST_SERVER = (5, 26)
_RETRIES = 7

Row = dict[str, Any]
T = TypeVar("T")

# The driver logs failures that reach the user as errors anyway.
for _library in ("neo4j", "stamina"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


class Reader(Protocol):
    """A database or an open transaction, for code that can read from either."""

    def read(self, query: str, /, **parameters: Any) -> list[Row]: ...


class Transaction:
    """An open write transaction, which has the memory to itself unless it has some `locks`."""

    def __init__(self, transaction: neo4j.Transaction, locks: Locks | None = None):
        self._transaction, self._locks = transaction, locks

    @property
    def is_alone(self) -> bool:
        return self._locks is None

    def lock(self, names: Iterable[str]) -> None:
        """Wait until no other writer holds one of these, and hold them to the end."""
        if self._locks and (new := self._locks.add(names)):
            self.run(cypher.statements("memory")["lock"], locks={"names": new})

    def need_all(self) -> None:
        """If other writers may be at work, start the transaction again without them."""
        if self._locks:
            raise Crowded

    def run(self, query: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(query, **parameters))

    def stream(self, query: str, /, **parameters: Any) -> Iterator[Row]:
        return _rows(self._transaction.run(f"CYPHER 5 {query}", parameters))

    read = run


class Database:
    """One memory's database, connected at first use and again after a lost connection.

    `locate` gives the server's address, and may start the server. A `driver` of the caller's own
    takes its place, and is never closed here.
    """

    def __init__(
        self,
        locate: Callable[[], Address],
        *,
        driver: neo4j.Driver | None = None,
        name: str | None = None,
        progress: Progress = silent,
    ):
        self._locate = locate
        self._borrowed = driver
        self._name = name
        self._progress = progress
        self._driver: neo4j.Driver | None = None
        self._lost: list[neo4j.Driver] = []
        self._connecting = threading.RLock()
        self._prepared = False
        self.restores = False
        """Whether this connection may open a memory whose restore was cut short."""
        self.uri = "the given driver"
        self.server = ""

    def close(self) -> None:
        drivers, self._driver, self._lost = [self._driver, *self._lost], None, []
        for driver in drivers:
            if driver is not None and driver is not self._borrowed:
                driver.close()

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        return self._retried(lambda: list(self._stream(query, parameters)))

    def stream(self, query: str, /, **parameters: Any) -> Generator[Row, None, None]:
        """As `read`, but a connection that is lost after the first row is an error."""

        def begin() -> tuple[list[Row], Generator[Row, None, None]]:
            rows = self._stream(query, parameters)
            return list(islice(rows, 1)), rows

        first, rest = self._retried(begin)
        with closing(rest):
            yield from first
            yield from rest

    def _stream(self, query: str, parameters: dict[str, Any]) -> Generator[Row, None, None]:
        with self._session(neo4j.READ_ACCESS) as session:
            yield from _rows(session.run(f"CYPHER 5 {query}", parameters))

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transaction(lambda tx: tx.run(query, **parameters))

    def transaction(self, work: Callable[[Transaction], T], only: Iterable[str] | None = None) -> T:
        """Do the work whole and once, or not at all. It may be called again after a failure.

        Work that names the `only` things that it starts with runs beside other such work, and
        must do no harm if it is repeated: see `locks`. Any other waits until it is alone. That
        leaves a mark on the `CgMemory` node, which tells whether it was committed if the
        connection is lost before the answer.
        """
        self._prepare()
        memory, mark, results = cypher.statements("memory"), uuid.uuid4().hex, []

        def attempt(names: list[str] | None) -> T:
            with self._session(neo4j.WRITE_ACCESS) as session, session.begin_transaction() as tx:
                locks = None if names is None else Locks(names)
                opened = Transaction(tx, locks)
                query = memory["lock"] + memory["open"] + memory["finish" if locks else "mark"]
                first = {"names": locks.first if locks else ALL_LANES}
                found = opened.run(query, locks=first, new=_new(), mark=mark)
                if not (found and found[0]["committed"]):
                    results.append(work(opened))
                return results[-1]

        if only is not None:
            with suppress(Crowded):
                return self._retried(partial(attempt, list(only)))
        return self._retried(partial(attempt, None))

    def mark(self) -> None:
        """Tell those who keep what they have read that something has changed."""
        query = "".join(cypher.statements("memory")[part] for part in ("memory", "mark"))
        self.transaction(lambda tx: tx.run(query, mark=uuid.uuid4().hex), only=())

    def query(self, query: str, parameters: Mapping[str, Any], *, write: bool) -> Iterator[Row]:
        """Run a user's own Cypher, and give its rows as plain values."""
        return map(plain, self._query(query, parameters, write))

    def select(self, query: str, take: Callable[[Iterator[Row]], T]) -> T:
        """Run a user's own Cypher, read-only, and hand the driver's rows to `take`."""
        return self._retried(lambda: take(self._query(query, {}, write=None)))

    def _query(
        self, query: str, parameters: Mapping[str, Any], write: bool | None
    ) -> Iterator[Row]:
        """`write` is None where the user has no way to allow it."""
        with self._session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
            try:
                yield from _rows(session.run(cypher.versioned(query), dict(parameters)))
            except (OverflowError, UnicodeError) as error:
                raise InputError(f"Neo4j cannot take a value in the query: {error}") from error
            except exceptions.ClientError as error:
                if error.code == "Neo.ClientError.Statement.AccessMode":
                    remedy = "Add --write (write=True in Python) to allow that."
                    raise InputError(
                        "the query would write", remedy=None if write is None else remedy
                    ) from error
                raise InputError(f"Neo4j refused the query: {error.message}") from error

    def _retried(self, attempt: Callable[[], T]) -> T:
        """Try again after a lost connection, or a clash with another writer.

        Other failures would only repeat. The driver's own retries would spend a minute on a wrong
        address, or on a transaction that is too large.
        """

        def is_passing(error: BaseException, is_first: bool = False) -> bool:
            if isinstance(error.__cause__, LOST):
                return bool(self.server) or is_first
            code = getattr(error.__cause__, "code", None) or ""
            return bool(re.search(r"Deadlock|\.Schema\.\w*Already|Outdated|NotALeader", code))

        try:
            return attempt()
        except DatabaseError as error:
            if not is_passing(error, is_first=True):
                raise
        # Few commands get here, and importing it takes longer than their queries.
        import stamina

        for each in stamina.retry_context(
            is_passing, _RETRIES, timeout=None, wait_initial=0.05, wait_max=2, wait_jitter=0.05
        ):
            with each:
                result = attempt()
        return result

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        try:
            with self._open(self._connect(), access) as session:
                yield session
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            if isinstance(error, LOST):
                with self._connecting:
                    # Another thread may still be using it, so it is closed later.
                    self._lost += [self._driver] if self._driver else []
                    self._driver = None
            raise explained(error, self.uri) from error

    def _open(self, driver: neo4j.Driver, access: str) -> neo4j.Session:
        return driver.session(
            database=self._name,
            default_access_mode=access,
            bookmark_manager=driver.execute_query_bookmark_manager,
            notifications_min_severity="OFF",
        )

    def _connect(self) -> neo4j.Driver:
        with self._connecting:
            if self._driver is None:
                self._driver = self._borrowed or self._new_driver()
                try:
                    self._check(self._driver)
                except BaseException:
                    failed, self._driver = self._driver, None
                    if failed is not None and failed is not self._borrowed:
                        failed.close()
                    raise
            return self._driver

    def _new_driver(self) -> neo4j.Driver:
        address = self._locate()
        self.uri = without_credentials(address.uri)
        self._name = self._name or address.database or None
        if not re.match(r"(bolt|neo4j)\b", address.uri, re.IGNORECASE):
            raise exceptions.ConfigurationError("the address is not one for Bolt")
        try:
            return neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password) if address.password else None,
                telemetry_disabled=True,
                connection_timeout=10,
                liveness_check_timeout=5,
            )
        except ValueError as error:
            raise exceptions.ConfigurationError(str(error)) from error

    def _check(self, driver: neo4j.Driver) -> None:
        """Refuse a server that is too old, and a memory that is too new. Migrate an older one."""
        from cg_neo4j.store import migrations

        is_first = not self.server
        try:
            self.server = driver.get_server_info().agent
        except ValueError as error:
            raise exceptions.ServiceUnavailable(str(error)) from error
        check_server(self.server)
        with self._open(driver, neo4j.READ_ACCESS) as session:
            stored = session.run(f"CYPHER 5 {cypher.statements('memory')['describe']}").single()
        if stored and stored["schema"] > SCHEMA_VERSION:
            raise DatabaseError(
                f"the memory has schema version {stored['schema']}, "
                f"and this cgneo knows only up to {SCHEMA_VERSION}",
                remedy="Upgrade cgneo.",
            )
        if stored and not migrations.STEPS.keys() >= {*stored["migrations"]}:
            raise DatabaseError("a newer cgneo has migrated the memory", remedy="Upgrade cgneo.")
        if stored and stored["restoring"] and not self.restores:
            raise DatabaseError(
                "the memory is being restored from a backup, or that was cut short",
                remedy="Wait for it, or run `cgneo db restore` again.",
            )
        self._prepared = bool(stored and stored["indexes"] == digest(*cypher.schema()))
        if stored and not self.restores and migrations.STEPS.keys() - {*stored["migrations"]}:
            migrations.run(self, stored["migrations"], self._progress)
        if stored and stored["unstated"] and is_first and not self.restores:
            from cg_neo4j.store import staging

            # A user who may only read has to do with what is there.
            with suppress(DatabaseError):
                staging.resume(self)

    def _prepare(self) -> None:
        """Make the constraints and indexes, before the first write."""

        def create() -> None:
            with self._session(neo4j.WRITE_ACCESS) as session:
                if self._prepared:
                    return
                with session.begin_transaction() as tx:
                    for statement in cypher.schema():
                        tx.run(f"CYPHER 5 {statement}").consume()
                memory = cypher.statements("memory")
                session.run(f"CYPHER 5 {memory['await_indexes']}").consume()
                marks = {"new": _new(), "indexes": digest(*cypher.schema())}
                session.run(f"CYPHER 5 {memory['mark_indexes']}", marks).consume()
                self._prepared = True

        if not self._prepared:
            self._retried(create)


def check_server(agent: str) -> None:
    """Refuse a server, named as in "Neo4j/5.26.0", that is older than cgneo supports."""
    version = tuple(int(number) for number in re.findall(r"\d+", agent.partition("/")[2])[:2])
    if version < OLDEST_SERVER:
        remedy = "Upgrade it, or unset NEO4J_URI to let cgneo run its own."
        raise DatabaseError(f"the server is {agent}, and cgneo needs 5.26 or later", remedy=remedy)


def _rows(result: neo4j.Result) -> Iterator[Row]:
    keys = result.keys()
    return (dict(zip(keys, record, strict=True)) for record in result)


def _new() -> Row:
    """The properties of a new memory."""
    from cg_neo4j.store.migrations import STEPS

    return {"schema": SCHEMA_VERSION, "migrations": list(STEPS)}
