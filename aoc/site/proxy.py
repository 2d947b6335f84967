"""Where requests go: the site or a stand-in on loopback, directly or through a proxy."""

import ipaddress
import os
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.util import Url, parse_url

from ..model.errors import UsageError
from ..model.puzzle import SITE_URL


def site_address() -> Url:
    stand_in = os.environ.get("AOC_SITE_URL")
    if not stand_in:
        return parse_url(SITE_URL)
    url = _parse_web_url(stand_in)
    if not url or url.auth or not _is_loopback(url):
        raise UsageError("AOC_SITE_URL must be a loopback address, such as http://127.0.0.1:8000.")
    return Url(scheme=url.scheme, host=url.host, port=url.port)


def open_pool(site: Url) -> urllib3.PoolManager:
    proxies = getproxies()
    setting = proxies.get(str(site.scheme)) or proxies.get("all")
    if not setting or proxy_bypass(str(site.netloc)):
        return urllib3.PoolManager()
    proxy = _parse_web_url(setting if "://" in setting else f"http://{setting}")
    if _is_loopback(site) and not (proxy and _is_loopback(proxy)):
        return urllib3.PoolManager()  # a token meant for a stand-in stays on this machine
    if not proxy:
        raise UsageError(
            "Your proxy is not an http:// or https:// address. Set https_proxy to one."
        )
    login = urllib3.make_headers(proxy_basic_auth=unquote(proxy.auth)) if proxy.auth else None
    return urllib3.ProxyManager(proxy._replace(auth=None).url, proxy_headers=login)


def _parse_web_url(text: str) -> Url | None:
    try:
        url = parse_url(text.strip())
    except ValueError:
        return None
    return url if url.scheme in ("http", "https") and url.host else None


def _is_loopback(url: Url) -> bool:
    try:
        return (
            url.host == "localhost" or ipaddress.ip_address(str(url.host).strip("[]")).is_loopback
        )
    except ValueError:
        return False
