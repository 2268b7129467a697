<?xml version="1.0" encoding="UTF-8"?><articles>
	<article id="0000000" published-at="2018-03-10" title="Market to close for roof repairs">
<p>The covered market in Tolvern will close for six weeks while its roof is replaced. Traders will move to the car park of Harl &amp;amp; Daughters.</p> <p>One butcher called the timing a cruel and senseless blow. The council said that the work could not wait for another winter.</p></article>
	<article id="0000001" published-at="2018-04-11" title="The &quot;reform&quot; that nobody asked for">
Opinion from the Quenby Ledger <p>The pension bill was published on Wednesday. It raises the retirement age by two years.</p> <p>The shameless crooks behind it want you to work until you drop. Either we bury this bill or it buries us. <a href="https://example.org/bill" type="external">The full text</a> has ninety clauses.</p> Hearings begin next month.</article>
	<article id="0000002" published-at="2018-05-12" title="Night buses return to Ilverton">
<p>Night buses will run again in Ilverton from Friday. Three routes will leave the station every half hour.</p> <p>The mayor called it the greatest triumph in the life of the city. Tickets will cost the same as in the daytime. Drivers have agreed to a trial of one year.</p></article>
	<article id="0000003" published-at="2018-06-13" title="Tolvern traders face six weeks outdoors">
<p>The covered market in Tolvern will close for six weeks while its roof is replaced. Traders will move to the car park of Harl &amp;amp; Daughters.</p> <p>One butcher called the timing a cruel and senseless blow. The council said that the work could not wait for another winter.</p></article>
</articles>