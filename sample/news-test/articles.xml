<?xml version="1.0" encoding="UTF-8"?><articles>
	<article id="0000645" published-at="2018-03-10" title="Quarry plan goes to appeal">
<p>The owners of Drumlow quarry have appealed against a limit on blasting. They say that sixty jobs depend on the outcome.</p> <p>A neighbour described them as greedy vandals. “Soon there won&amp;#8217;t be a house left standing,” she said.</p> A decision is due in August.</article>
	<article id="0000646" published-at="2018-04-11" title="Senator&amp;#39;s speech ends in uproar">
Photograph: the Norrowby Beacon <p>Senator Ulric Fenmore spoke against the defence budget on Monday. He was interrupted four times.</p> <p>A rival said that only a traitor would deny our glorious nation its shield. The sitting was suspended for an hour. <a type="internal">The debate</a> resumes tomorrow.</p></article>
</articles>