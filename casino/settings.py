"""Django's settings, read from the environment, and otherwise from the data directory."""

import os
from typing import Any

import environ

from .database.watched import WatchedConnection
from .embedded.data_dir import DataDir
from .operations.connecting import read_database_url
from .operations.networks import read_log_name, read_networks, read_origins, read_witnesses
from .operations.production import check_environment

env = environ.Env()
_data = DataDir.from_environment()
_keys = _data.read_keys()


def _earlier_keys(name: str) -> list[str]:
    """Read a comma-separated list of the keys that rotation has replaced."""
    listed: str = env.str(f"CASINO_{name.upper()}_KEYS", _keys.get(name, ""))
    return [key for key in listed.split(",") if key]


SECRET_KEY = env.str("CASINO_SECRET_KEY", _keys.get("secret", ""))
CARD_KEY = env.str("CASINO_CARD_KEY", _keys.get("card", ""))
PIN_KEY = env.str("CASINO_PIN_KEY", _keys.get("pin", ""))
SIGNING_KEY = env.str("CASINO_SIGNING_KEY", _keys.get("signing", ""))
SECRET_KEY_FALLBACKS = _earlier_keys("old_secret")
OLD_CARD_KEYS = _earlier_keys("old_card")
OLD_PIN_KEYS = _earlier_keys("old_pin")
RETIRED_PUBLIC_KEYS = _earlier_keys("retired_public")
LOG_ORIGIN = read_log_name(env.str("CASINO_LOG_ORIGIN", "") or _keys.get("origin", ""))
CHECKPOINT_DIR = env.str("CASINO_CHECKPOINT_DIR", str(_data.path / "checkpoints"))
ARCHIVE_DIR = env.str("CASINO_ARCHIVE_DIR", str(_data.path / "archives"))
FULL_CHECK_DAYS = env.int("CASINO_FULL_CHECK_DAYS", 7)
WITNESSES = read_witnesses(env.list("CASINO_WITNESSES", default=[]))
REVIEW_HANDS = env.int("CASINO_REVIEW_HANDS", 50_000)

DEMO = env.bool("CASINO_DEMO", False)
PRODUCTION = env.bool("CASINO_PRODUCTION", False)
if PRODUCTION:
    check_environment(os.environ, demo=DEMO)
    # TLS ends at a proxy, which must set this header on every request.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

ROOM_NAME = env.str("CASINO_NAME", "Casino tables")
CURRENCY = env.str("CASINO_CURRENCY", "USD").upper()
CURRENCY_DECIMALS = env.int("CASINO_CURRENCY_DECIMALS", None)  # By default, the usual number.
LOCALE = env.str("CASINO_LOCALE", "en_US").replace("-", "_")
DAY_STARTS_AT = env.int("CASINO_DAY_STARTS_AT", 6)  # The gaming day's cut-off hour.
REGULATOR_AMOUNT = env.int("CASINO_REGULATOR_AMOUNT", 50_000)
CASH_FLAG_AMOUNT = env.int("CASINO_CASH_FLAG_AMOUNT", 1_000_000)
KIOSK_DAILY_AMOUNT = env.int("CASINO_KIOSK_DAILY_AMOUNT", 300_000)
CASH_NOTE_AMOUNT = env.int("CASINO_CASH_NOTE_AMOUNT", 300_000)
# A prize needs a tax form if it is at least this amount, and this many times the wager.
TAX_FORM_AMOUNT = env.int("CASINO_TAX_FORM_AMOUNT", 60_000)
TAX_FORM_ODDS = env.int("CASINO_TAX_FORM_ODDS", 300)
TAX_FORM_TOURNAMENT = env.int("CASINO_TAX_FORM_TOURNAMENT", 500_000)
LEAST_AGE = env.int("CASINO_LEAST_AGE", 21)
# Whether the API makes every check that the console does, even if an older program is refused.
STRICT_CONTROLS = env.bool("CASINO_STRICT_CONTROLS", False)
SEAT_HOLD_SECONDS = env.int("CASINO_SEAT_HOLD_SECONDS", 120)
CHIPS = env.list("CASINO_CHIPS", int, default=[1, 25, 100, 500, 2500, 10_000, 50_000, 100_000])
KIOSK_IDLE_SECONDS = env.int("CASINO_KIOSK_IDLE_SECONDS", 180)
# The service's own limit, for a kiosk that fails to sign its player out. 0 turns it off.
PLAYER_IDLE_SECONDS = env.int("CASINO_PLAYER_IDLE_SECONDS", max(900, 2 * KIOSK_IDLE_SECONDS))

STAFF_IDLE_MINUTES = env.int("CASINO_STAFF_IDLE_MINUTES", 30)
REQUESTS_PER_SECOND = env.int("CASINO_REQUESTS_PER_SECOND", 300)  # By one token, at one process.
# In each web process: the threads for actions, and those for all other requests.
ACTION_THREADS = env.int("CASINO_ACTION_THREADS", 3)
WEB_THREADS = env.int("CASINO_WEB_THREADS", 8)

# The private networks that webhooks may be sent to. All others are refused.
WEBHOOK_PRIVATE_NETWORKS = read_networks(env.list("CASINO_WEBHOOK_PRIVATE_NETWORKS", default=[]))

# Pages from these origins may call the public API, with a token. Cookies are never allowed.
CORS_ALLOWED_ORIGINS = read_origins(env.list("CASINO_CORS_ORIGINS", default=[]))
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_METHODS = ["GET", "POST"]
CORS_ALLOW_HEADERS = [
    "Authorization",
    "Badge",
    "Content-Type",
    "Idempotency-Key",
    "If-None-Match",
    "Kiosk-Player",
    "Last-Event-ID",
    "Pin",
    "Prefer",
    "X-Request-ID",
]
CORS_EXPOSE_HEADERS = [
    "Content-Disposition",
    "ETag",
    "Idempotent-Replay",
    "Preference-Applied",
    "Retry-After",
    "X-Request-ID",
]

DEBUG = False
ALLOWED_HOSTS = env.list("CASINO_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
ROOT_URLCONF = "casino.urls"
# A redirect would turn a command into a GET.
APPEND_SLASH = False
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
FILE_UPLOAD_MAX_MEMORY_SIZE = 65 * 2**20  # So that a file of players is never written to disk.
TIME_ZONE = env.str("CASINO_TIME_ZONE", "UTC")
USE_I18N = False

INSTALLED_APPS = [
    "casino",
    "tables",
    "payouts",
    "audit",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "casino.web.observation.ObservingMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "casino.web.pages.PageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["tables.templatetags.clock"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "tables.console.fields.Renderer"
# The cookie holds a staff token, so a session ends with its token and a database dump holds none.
SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
SESSION_COOKIE_PATH = "/admin/"
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
CSRF_FAILURE_VIEW = "casino.web.pages.csrf_failure"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "audit.Staff"
PASSWORD_HASHERS = ["audit.identity.hashers.FloorHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]

_database: dict[str, Any] = (
    read_database_url(env.str("DATABASE_URL"))
    if env.str("DATABASE_URL", "")
    else {"NAME": _data.DATABASE, "USER": _data.DATABASE, "HOST": str(_data.socket_dir)}
)
DATABASES = {
    "default": _database
    | {
        "ENGINE": "casino.database",
        # These are set after connecting, as PgBouncer refuses them in libpq's "options".
        "SESSION": {"lock_timeout": "5s"},
        "OPTIONS": {
            "connect_timeout": 3,
            "prepare_threshold": 0,  # It applies only to audit/db/sql.py.
            "pool": {
                "connection_class": WatchedConnection,
                "min_size": 1,
                "max_size": ACTION_THREADS + WEB_THREADS + 2,
                "timeout": 3,
                "reconnect_timeout": 3,
            },
            **_database.get("OPTIONS", {}),
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Left empty, the broker is a queue in the service's own database.
BROKER_URL = env.str("CELERY_BROKER_URL", "")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "casino.web.authentication.BearerToken",
        "tables.console.session.ConsoleSession",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["casino.web.parsing.JSONObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "casino.web.parsing.LenientNegotiation",
    "EXCEPTION_HANDLER": "casino.web.problems.handle_exception",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Casino tables",
    "DESCRIPTION": (
        "Money is in whole minor units. Every command takes an `Idempotency-Key`, and acts at most "
        "once for it. Errors are RFC 9457 problems with a stable `code`."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "AUTHENTICATION_WHITELIST": ["casino.web.authentication.BearerToken"],
    "PREPROCESSING_HOOKS": ["casino.web.authentication.public_routes"],
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "audit.api.shared_types.link",
    ],
    "WEBHOOKS": ["tables.api.webhooks.FEED_EVENT"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "ENUM_NAME_OVERRIDES": {
        "ActionBodyActionEnum": "tables.gameplay.actions.ACTIONS",
        "TrackingEnum": ["seats", "results", "full"],
        "MixEnum": ["rotation", "choice"],
        "StaffRole": ["dealer", "supervisor", "cashier", "auditor"],
        "TableKind": ["electronic", "live"],
        "ReportKind": "tables.rules.rulings.rulebooks.REPORT_CHOICES",
        "EarlyAction": ["fold", "check", "call", "bet", "raise"],
        "RoundAction": "tables.live.rounds.ROUND_ACTIONS",
        "WordsKind": ["statement", "note", "surveillance"],
        "PromotionKind": ["bad_beat", "high_hand"],
        "SlipKind": ["fill", "credit"],
        "ColumnKind": ["text", "count", "money", "share", "rate"],
        "DeviceKind": ["kiosk", "shoe", "board"],
        "BuyInPaidIn": ["account", "cash", "chips"],
        "DepositPaidIn": ["cash", "chips"],
        "HandStatus": ["playing", "awaiting_payment", "settled", "void"],
        "PlayerStatus": ["in", "all_in", "out"],
        "TournamentTracking": ["seats", "full"],
    },
}

_json_logs = env.bool("CASINO_JSON_LOGS", PRODUCTION)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "casino.operations.logs.JSONFormatter"},
    },
    "filters": {
        # A refusal is an answer, not an event, and a 503 has had its cause logged already.
        "only_500": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: getattr(record, "status_code", 500) == 500,
        }
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "json" if _json_logs else "plain"}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "casino.requests": {"level": "INFO" if _json_logs else "WARNING"},
        "django.request": {"filters": ["only_500"]},
    },
}
