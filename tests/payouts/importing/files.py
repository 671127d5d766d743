"""A sample file of players, and ways to send one."""

from urllib.parse import urlencode

SAMPLE = """\
Name,Card,Balance,Date of birth,Document,Document type,Phone,Email,Address,Other id,Self-excluded until
Demo Zoë Müller,100200300400,1234.50,1980-02-01,P 123-456,Passport,555-0100,zoe@example.com,"1 Demo St, Reno",A-17,
Demo O'Neil,100200300401,0.00,1975-12-31,D998877,Licence,555-0101,,,A-18,2090-06-30
Demo Third,100200300402,25000.00,1990-07-04,,,,third@example.com,,A-19,
"""  # noqa: E501
TOTAL = 2_623_450


def many(count):
    """A file of this many players, with every column filled and one in a hundred excluded."""
    rows = (
        f"Demo player {n},{10**11 + n},{n % 5000}.25,{1940 + n % 60}-03-{1 + n % 28:02},D{n:08},"
        f'Passport,555-{n:06},demo{n}@example.com,"{n} Demo Street, Reno, NV 89501",OLD-{n},'
        + ("2090-01-01" if n % 100 == 0 else "")
        for n in range(1, count + 1)
    )
    return "\n".join([SAMPLE.partition("\n")[0], *rows])


def send(caller, content=SAMPLE, key=None, **options):
    content = content if isinstance(content, bytes) else content.encode()
    path = f"imports/?{urlencode(options)}"
    return caller.send("post", path, content, key, {"Content-Type": "text/csv"})


def ask(floor, content=SAMPLE, **options):
    """Upload a file as the cashier, and confirm it."""
    number = send(floor.cashier, content, **options).ok()["id"]
    return floor.cashier.post(f"imports/{number}/confirm/")


def post(floor, content=SAMPLE):
    ask(floor, content)
    floor.sign()
