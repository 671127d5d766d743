"""A loopback proxy to a PostgreSQL of our own, whose links can go silent."""

import asyncio
import threading
from contextlib import suppress


class Proxy:
    """Forwards a port on 127.0.0.1 to a socket's path, which can be changed as it runs."""

    def __init__(self, target):
        self.target = target
        self.links, self.silent = [], set()
        self.is_silent = False  # Whether new links are silent too.

    def __enter__(self):
        self.loop = asyncio.new_event_loop()
        self.server = self.loop.run_until_complete(asyncio.start_server(self._link, "127.0.0.1", 0))
        self.port = self.server.sockets[0].getsockname()[1]
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def silence(self):
        """Drop all that the open links carry, for good, and tell neither end when one closes."""
        self.silent.update(self.links)

    async def _close(self):
        self.server.close()
        for link in self.links:
            for writer in link:
                writer.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _link(self, from_client, to_client):
        try:
            from_server, to_server = await asyncio.open_unix_connection(self.target)
        except OSError:
            to_client.close()
            return
        link = (to_client, to_server)
        self.links.append(link)
        if self.is_silent:
            self.silent.add(link)
        await asyncio.gather(
            self._pump(link, from_client, to_server), self._pump(link, from_server, to_client)
        )

    async def _pump(self, link, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if link not in self.silent:
                    writer.write(data)
                    await writer.drain()
        if link not in self.silent:
            writer.close()
