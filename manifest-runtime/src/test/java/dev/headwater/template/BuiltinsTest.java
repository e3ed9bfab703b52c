package dev.headwater.template;

import static dev.headwater.template.Templates.print;
import static dev.headwater.template.Templates.template;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Filters, tests, macros and methods give what they give in Python. Now is 2024-03-31T22:05:09.25Z.
 */
class BuiltinsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          [' a  b '.split(), 'a.b.c'.rsplit('.', 1), 'a=b'.partition('=')] => [['a', 'b'], ['a.b', 'c'], ('a', '=', 'b')]
          ["it's".title(), 'aB'.swapcase(), 'xxaxx'.strip('x'), '-7'.zfill(4)] => ["It'S", 'Ab', 'a', '-007']
          ['😀ab'.find('b'), 'aaa'.count('aa'), 'ab'.endswith(('x', 'b'))] => [2, 1, True]
          ['ab'.replace('', '-'), 'a\\r\\nb'.splitlines(), '+'.join('ab')] => ['-a-b-', ['a', 'b'], 'a+b']
          ['a'.center(4, '*'), '12'.isdigit(), 'é'.encode().hex()]       => ['*a**', True, 'c3a9']
          '%05.1f|%-3s|%+d|%#x|%r|%%' % (2.25, 'a', 7, 255, 'b')         => 002.2|a  |+7|0xff|'b'|%
          '%(n)e %(n)g' % {'n': 1234567.0}                               => 1.234567e+06 1.23457e+06
          '{:,.2f}|{k!r:>5}|{:08b}|{:.1%}'.format(1234.5, 5, 0.125, k='a') => 1,234.50|  'a'|00000101|12.5%
          '{0[a]}|{1:%Y}|{{}}|{2:{3}}|'.format({'a': 1}, now_utc(), 1, 3) => 1|2024|{}|  1|
          """)
  void textMethods(String source, String expected) {
    assertThat(print(source)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          ['4.9' | int, 'x' | int(-1), 'ff' | int(base=16), ' 1e3' | float] => [4, -1, 255, 1000.0]
          [2.5 | round, 2.675 | round(2), 25 | round(-1), 1.01 | round(1, 'ceil')] => [2.0, 2.67, 20, 1.1]
          [none | default(1), none | d(1, true), {}.a | default(1)]      => [None, 1, 1]
          [['b', 'A'] | sort, ['b', 'B'] | unique | list, [1, 3] | max]  => [['A', 'b'], ['b'], 3]
          [{'a': 1}, {}] | map(attribute='a', default=0) | list          => [1, 0]
          [{'a': 1}, {'a': 2}] | selectattr('a', '>', 1) | first         => {'a': 2}
          [1, 2, 3] | reject('odd') | map('float') | join(',')           => 2.0
          [{'t': 'a'}, {'t': 'A'}] | groupby('t') | map(attribute='grouper') | list => ['a']
          [[1, 2, 3] | batch(2, 0) | list, [1, 2, 3] | slice(2) | list]  => [[[1, 2], [3, 0]], [[1, 2], [3]]]
          [([0.1] * 10) | sum, {'b': 1, 'a': 2} | dictsort]              => [1.0, [('a', 2), ('b', 1)]]
          {'b': '<é>', 'a': [none]} | tojson                             => {"a": [null], "b": "\\u003c\\u00e9\\u003e"}
          {'a': [1, {}]} | tojson(indent=1) | replace('\\n', '/')        => {/ "a": [/  1,/  {}/ ]/}
          ['a b/c*' | urlencode, {'q': 'a b/c'} | urlencode]             => ['a%20b/c%2A', 'q=a+b%2Fc']
          ['one two three' | truncate(9, leeway=0), "it's a-b" | title]  => ['one...', "It's A-B"]
          ['<p>a &amp;  b</p>' | striptags, 1500 | filesizeformat]       => ['a & b', '1.5 kB']
          '&eacute;&alpha;&#x41;&#150;&nope;' | striptags                => éαA–&nope;
          [true is number, true is integer, 9 is divisibleby 3, 1 is in [1]] => [True, False, True, True]
          """)
  void filters(String source, String expected) {
    assertThat(print(source)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          'a' | hash                                                     => 0cc175b9c0f1b6a831c399e269772661
          1 | hash('sha1', 'salt')                                       => 8665cb61965f9b5fa5accead42dd0ef47a3ef533
          'a' | hmac('')                                                 => 9615a95d4a336118c435b9cd54c5e8644ab956b573aa2926274a1280b6674713
          'a' | hmac('k', 'sha1')                                        => 40e7d441cadb17b07f050341aa23a6820ed81c8b
          'a' | hmac('k', 'sha3_224')                                    => 3ffefd32d4beda41a5ffb0787782f7d52c0dd3857797f73c10e40793
          'a' | hmac('k', 'md5', 'base64')                               => 3c89IQBJ5xNfYa/65zcxzQ==
          'a' | hmac('+/8=', encoding='base64url', key_encoding='base64') => XMs51VchJQnX4Ku0QzeMA8X5ofJUIImc1BdQrkLdJPg
          'a' | hmac('fbff', 'sha384', 'base64', 'hex')                  => vNqDGiW6RoZvKwqNyEHzTlxYFEZtG++Z9aY9I4fNDwNPtYzPcQqY0Vof9P4OyarP
          ['é' | base64encode, 'w6k=' | base64decode, 'a' | base64binascii_decode] => ['w6k=', 'é', 'YQ==']
          {'a': true} | string                                           => {"a": true}
          ['p=12' | regex_search('=(\\d+)'), 'p' | regex_search('p')]    => ['12', '']
          'a{b[&' | regex_search('(?x) a ({b [[&]{,2}) \\Z # end')       => {b[&
          'aab' | regex_replace('(?P<x_1>.)(?P=x_1)', '$\\\\g<x_1>\\\\1') => $aab
          [sanitize_url('a b/~'), camel_case_to_snake_case('PageID')]    => ['a+b%2F~', 'page_i_d']
          """)
  void connectorFilters(String source, String expected) {
    assertThat(print(source)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          now_utc()                                                      => 2024-03-31 22:05:09.250000+00:00
          [now_utc().weekday(), now_utc().timestamp(), now_utc().year]   => [6, 1711922709.25, 2024]
          now_utc().replace(day=1, tzinfo=none).isoformat(timespec='seconds') => 2024-03-01T22:05:09
          today_with_timezone('Asia/Tokyo')                              => 2024-04-01
          day_delta(-31)                                                 => 2024-02-29T22:05:09.250000+0000
          now_utc() - duration('P1M')                                    => 2024-02-29 22:05:09.250000+00:00
          today_utc() + duration('P1Y1D')                                => 2025-04-01
          str_to_datetime('2024-03-31T00:00+02:00') - now_utc()          => -2 days, 23:54:50.750000
          [duration('P1D') / duration('PT16H'), (duration('PT1H') * 25).days] => [1.5, 1]
          [timestamp('1970-01-02'), timestamp(1.9)]                      => [86400.0, 1]
          format_datetime('5/3/24 7+0100', '%F %T%:z', '%d/%m/%y %H%z')  => 2024-03-05 07:00:00+01:00
          format_datetime(86400, '%d %b %Y')                             => 02 Jan 1970
          format_datetime(now_utc(), '%ms')                              => 1711922709250
          timestamp(now_utc())                                           => 1711922709.25
          """)
  void dates(String source, String expected) {
    assertThat(print(source)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          {% set l = [3] %}{{ l.extend([1, 2]) or l.sort() or l.insert(-1, 9) or l.pop(0) }} {{ l }} => 1 [2, 9, 3]
          {% set d = {'a': 1} %}{{ d.update(b=2) or d.setdefault('c', []).append(d.pop('a')) or d }} => {'b': 2, 'c': [1]}
          {{ {'a': none}.get('a', 1) }} {{ {'a': 1}.keys() }} {{ [1, 2, 1].index(1, 1) }} => None dict_keys(['a']) 2
          {% set c = cycler(1, 2) %}{% set j = joiner('-') %}{% for x in 'abc' %}{{ j() }}{{ c.next() }}{% endfor %} => 1-2-1
          """)
  void listsAndDicts(String source, String expected) {
    assertThat(template(source).text(Templates.EMPTY)).isEqualTo(expected);
  }

  @Test
  void jsonKeepsDigitsAndEscapesAllButAscii() {
    Scope scope = Templates.withRecord("{\"a\": [1.50, null, true], \"it's\": \"é\\n\\u0000\"}");
    assertThat(template("is {{ record | string }}").text(scope))
        .contains("{\"a\": [1.50, null, true], \"it's\": \"\\u00e9\\n\\u0000\"}");
  }
}
