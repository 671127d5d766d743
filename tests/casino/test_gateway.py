import io
import threading

from casino.gateway import Gateway


def test_a_chunked_body_is_read_like_any_other(demo):
    player = demo.floor.player(deposit=0)
    headers = {
        "Authorization": f"Bearer {demo.floor.cashier.token}",
        "Content-Type": "application/json; a*=nope''%41",
        "Accept": "application/problem+json",
    }

    def deposit(key, *chunks):
        path = f"/api/v1/players/{player.id}/deposits/"
        return demo.http.post(
            path, content=iter(chunks), headers=headers | {"Idempotency-Key": key}
        )

    assert deposit(f"{player.id}-1", b'{"amo', b'unt": 7}').json()["balance"] == 7
    assert deposit(f"{player.id}-2", b'{"amount": 7}', b" " * 70_000).status_code == 413


def test_a_body_that_stops_short_runs_no_command():
    statuses, gateway = [], Gateway(None, threads=1, most_bytes=100)
    request = {"REQUEST_METHOD": "POST", "CONTENT_LENGTH": "20", "wsgi.input": io.BytesIO()}
    gateway(request, lambda status, headers: statuses.append(status))
    assert statuses == ["400 Bad Request"]


def test_a_process_whose_threads_all_wait_for_uploads_is_not_serving():
    reading, hung_up = threading.Event(), threading.Event()

    class Stalled:
        def read(self, size):
            reading.set()
            hung_up.wait(30)
            return b""

    gateway = Gateway(lambda *_: [], threads=1, most_bytes=100)
    request = {"REQUEST_METHOD": "POST", "wsgi.input": Stalled()}
    thread = threading.Thread(target=gateway, args=(request, None))
    thread.start()
    reading.wait(30)
    assert not gateway.can_serve()
    hung_up.set()
    thread.join()
    assert gateway.can_serve()
